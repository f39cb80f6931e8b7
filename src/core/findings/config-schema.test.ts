import { expect, test } from 'vitest'
import { z } from 'zod'
import schema from '../../../foreword.schema.json'
import { agents } from '../agents/registry'
import { readConfig } from './config'
import { projectWith, TOP } from './findings.test-helper'
import { FINDING_IDS } from './types'

const isValid = (value) => z.fromJSONSchema(schema).safeParse(value).success
const read = (value) => readConfig(projectWith({ '.foreword.json': JSON.stringify(value) }, 'codex').place.files, TOP)

test('the published schema names every agent and finding', () => {
  const ids = agents.map(({ id }) => id)
  expect(schema.definitions.agent.enum.toSorted()).toEqual(ids.toSorted())
  expect(Object.keys(schema.properties.budget.anyOf[1].properties).sort()).toEqual(ids.toSorted())
  expect(schema.properties.ignore.items.pattern.match(/[a-z][a-z-]+/g).sort()).toEqual(Object.keys(FINDING_IDS).sort())
})

test.each([
  {},
  { $schema: './foreword.schema.json' },
  { agents: ['codex'], ignore: ['hidden-text', 'stale-reference docs/**'], exclude: ['examples'] },
  { budget: 0 },
  { budget: { codex: 4000 } },
])('it and the reader both take %j', (value) => {
  expect(isValid(value)).toBe(true)
  expect(() => read(value)).not.toThrow()
})

test.each(
  [
    [],
    { $schema: 1 },
    { agent: [] },
    { agents: 'codex' },
    { agents: ['nobody'] },
    { ignore: ['cuts'] },
    { exclude: [1] },
    ...[-1, 1.5, '1', null, [], { nobody: 1 }, { codex: '1' }].map((budget) => ({ budget })),
  ].map((value) => [value]),
)('it and the reader both refuse %j', (value) => {
  expect(isValid(value)).toBe(false)
  expect(() => read(value)).toThrow('cannot be used')
})
