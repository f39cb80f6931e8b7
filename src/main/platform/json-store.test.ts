import { readdirSync, readFileSync, readlinkSync, statSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { sandboxWith } from '../sandbox.test-helper'
import { JsonStore } from './json-store'

function setUp(content) {
  const sandbox = sandboxWith(content === undefined ? {} : { 'data/store.json': content })
  const file = sandbox.path('data/store.json')
  const told = []
  const open = () =>
    new JsonStore(file, 1, z.looseObject({ items: z.array(z.number()).default([]) }), (text) => told.push(text))
  return { sandbox, file, told, open }
}
const adding = (item) => (stored) => ({ ...stored, items: [...stored.items, item] })

test('writers at once lose nothing, and the file is private and states its format', async () => {
  const { file, open } = setUp()
  await Promise.all([0, 1, 2, 3, 4, 5].map((item) => open().update(adding(item))))
  const { format, items } = JSON.parse(readFileSync(file, 'utf8'))
  expect([format, items.sort()]).toEqual([1, [0, 1, 2, 3, 4, 5]])
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)
})

test('a file saved with a byte-order mark and CRLF is read, and unknown keys are kept', async () => {
  const { open } = setUp('\uFEFF{\r\n"format": 1, "items": [1], "later": true\r\n}')
  expect(await open().update(adding(2))).toEqual({ items: [1, 2], later: true })
})

test.each(['{"format": 1, "items": [1', '{"format": 1, "items": "no"}', ''])(
  'a damaged file is set aside whole: %s',
  async (content) => {
    const { sandbox, told, open } = setUp(content)
    expect(await open().read()).toEqual({ items: [] })
    const [aside] = readdirSync(sandbox.path('data'))
    expect(readFileSync(sandbox.path(`data/${aside}`), 'utf8')).toBe(content)
    expect(told[0]).toContain(aside)
  },
)

test('a file from a newer version is left alone', async () => {
  const { file, open } = setUp('{"format": 2}')
  await expect(open().update(adding(1))).rejects.toThrow('newer version')
  expect(readFileSync(file, 'utf8')).toBe('{"format": 2}')
})

test('a linked file is written where the link leads', async () => {
  const { sandbox, file, open } = setUp({ link: '../dots/store.json' })
  sandbox.write({ 'dots/store.json': '{"format": 1, "items": [1]}' })
  await open().update(adding(2))
  expect([readlinkSync(file), await open().read()]).toEqual(['../dots/store.json', { items: [1, 2] }])
})

test('what killed writers left is cleared away, and a live writer’s file is not', async () => {
  const { sandbox, open } = setUp()
  for (const name of ['store', 'dead', 'live']) sandbox.write({ [`data/${name}.json.foreword-tmp`]: '{' })
  utimesSync(sandbox.path('data/dead.json.foreword-tmp'), 1000, 1000)
  await open().update(adding(1))
  expect(readdirSync(sandbox.path('data'))).toEqual(['live.json.foreword-tmp', 'store.json'])
})
