import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { claudeCode } from '.'

const at = (name) => `/home/shop/.claude/skills/${name}/SKILL.md`
const skill = (header) => `---\n${header}\n---\nBody.\n`

test('a front-matter name is shown if it is one word and free', () => {
  const tree = { [at('a')]: skill('name: other'), [at('b')]: skill('name: a'), [at('c')]: skill('name: two words') }
  expect(previewOf(claudeCode, tree).skillListing.text).toBe('- a (other): Body.\n- b: Body.\n- c: Body.')
})

test.each([
  ['description: 12', '12'],
  ['description: [a, b]', 'Body.'],
  ['description: null', 'Body.'],
  ['description: one\ndescription: two # note', 'two'],
  ['description: "a\\t\\u200Bb"', 'a b'],
])('%j is described as %j', (header, description) => {
  expect(previewOf(claudeCode, { [at('a')]: skill(header) }).skills[0].description).toBe(description)
})

test('each skill that is left out has its state', () => {
  const { skills, otherSkills } = previewOf(claudeCode, {
    '/home/.claude/settings.json': '{ "skillOverrides": { "off": "off", "mine": "user-invocable-only" } }',
    ...Object.fromEntries(['real', 'off', 'mine', 'synced', 'group/deep'].map((name) => [at(name), 'Body.'])),
    [at('manual')]: skill('disable-model-invocation: yes'),
    '/home/shop/.claude/skills/second': { link: 'real' },
  })
  expect(skills.map(({ name }) => name)).toEqual(['real'])
  expect(Object.fromEntries(otherSkills.map(({ name, state }) => [name, state]))).toEqual({
    off: 'disabled',
    mine: 'explicit',
    synced: 'skipped',
    deep: 'skipped',
    manual: 'explicit',
    second: 'shadowed',
  })
})

test('each remedy has the effect that it promises', () => {
  const { importLine, readName, turnOffSkill } = claudeCode.remedies
  const options = { cwd: '/home/shop/web' }
  const tree = {
    ...repository('/home/shop'),
    '/home/shop/web/CLAUDE.md': importLine('été notes.md'),
    '/home/shop/web/été notes.md': 'Notes.',
    '/home/shop/AGENTS.md': 'Agents.',
    [at('a')]: 'Body.',
  }
  const run = new Run(placeIn(tree, options), claudeCode.name)
  const edits = [
    readName(run, 'AGENTS.md', 'personal'),
    turnOffSkill(run, previewOf(claudeCode, tree, options).skills[0]),
  ]
  for (const { path, keys, value } of edits)
    tree[path] = JSON.stringify(keys.reduceRight((inner, key) => ({ [key]: inner }), value))

  const { preamble, skills } = previewOf(claudeCode, tree, options)
  expect(preamble).toMatch(/Agents\.[^]*Notes\.$/)
  expect(skills).toEqual([])
  expect([readName(run, 'AGENTS.md', 'project'), readName(run, 'GEMINI.md', 'personal')]).toEqual([
    undefined,
    undefined,
  ])
})
