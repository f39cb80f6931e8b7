import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf } from '../../preview/preview.test-helper'
import { geminiCli } from '.'

const { importLine, readName, turnOffSkill } = geminiCli.remedies
const OWN = '/home/.gemini/settings.json'
const PROJECT = '/home/shop/.gemini/settings.json'
const NAMED = '{"context": {"fileName": "TEAM.md"}}'
const runIn = (tree, env) => new Run(placeIn(tree, { env }), geminiCli.name)

test.each(['AGENTS.md', '_notes/a.md', '1.md', '.github/a.md'])('the line for %s imports it', (name) => {
  const tree = { '/home/shop/GEMINI.md': importLine(name), [`/home/shop/${name}`]: 'Imported text.' }
  expect(previewOf(geminiCli, tree).preamble).toContain('Imported text.')
})

test('a new name keeps the names in force', () => {
  const edit = { keys: ['context', 'fileName'], action: 'set', value: ['TEAM.md', 'AGENTS.md'] }
  expect(readName(runIn({ [OWN]: NAMED }), 'AGENTS.md', 'personal')).toMatchObject({ ...edit, path: OWN })
  expect(readName(runIn({ [OWN]: NAMED }), 'AGENTS.md', 'project')).toMatchObject({ ...edit, path: PROJECT })
})

test('no name is offered where it would be overridden or not trusted', () => {
  expect(readName(runIn({ [PROJECT]: NAMED }), 'AGENTS.md', 'personal')).toBeUndefined()
  expect(readName(runIn({}, { GEMINI_CLI_TRUST_WORKSPACE: 'false' }), 'AGENTS.md', 'project')).toBeUndefined()
})

test('a skill is turned off in the settings of its own scope', () => {
  const edit = (folder) => turnOffSkill(runIn({}), { name: 'a', path: `${folder}/.agents/skills/a/SKILL.md` })
  expect(edit('/home')).toEqual({
    path: OWN,
    format: 'json',
    keys: ['skills', 'disabled'],
    action: 'append',
    value: 'a',
  })
  expect(edit('/home/shop').path).toBe(PROJECT)
})
