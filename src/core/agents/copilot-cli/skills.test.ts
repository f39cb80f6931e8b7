import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf } from '../../preview/preview.test-helper'
import { copilotCli } from '.'

const SETTINGS = '/home/.copilot/settings.json'
const skill = (name, front = 'description: D') => ({
  [`/home/shop/.github/skills/${name}/SKILL.md`]: `---\n${front}\n---\nBody.\n`,
})
const names = ({ skills }) => skills.map(({ name }) => name)

test('an entry is escaped, and names where the skill is from', () => {
  const preview = previewOf(copilotCli, { '/home/.copilot/skills/a/SKILL.md': '---\ndescription: <b>\n---\n' })
  expect(preview.skillListing.text).toBe(
    '<skill>\n  <name>a</name>\n  <description>&lt;b&gt;</description>\n  <location>user</location>\n</skill>\n',
  )
})

test.each([
  ['description: |\n  One\n  Two', 'One\nTwo'],
  ['description: >\n  One\n', 'One\n'],
  ['description: "One\\n"', 'One\n'],
  ['- a list', 'Body.'],
])('the description of %j is %j', (front, description) => {
  expect(previewOf(copilotCli, skill('a', front)).skills[0].description).toBe(description)
})

test.each([
  ['description: Use when: x', 'not valid YAML'],
  ['user-invocable: maybe', '`user-invocable`'],
  ['allowed-tools: [1]', '`allowed-tools`'],
  ['name: café', 'ASCII'],
  [`description: ${'😀'.repeat(513)}`, '1,024'],
])('a skill is rejected with its reason, case %#', (front, words) => {
  expect(previewOf(copilotCli, skill('a', front)).otherSkills).toMatchObject([
    { state: 'rejected', reason: expect.stringContaining(words) },
  ])
})

test('skipped files are accounted for', () => {
  const preview = previewOf(copilotCli, { ...skill('.old'), '/home/shop/.github/skills/low/skill.md': '' })
  expect(preview.otherSkills.map(({ name, state }) => `${name} ${state}`)).toEqual(['.old skipped', 'low skipped'])
})

test('whole paths decide a clash, and a linked skill counts once', () => {
  const preview = previewOf(copilotCli, {
    ...skill('a', 'name: same'),
    ...skill('a-b', 'name: same'),
    ...skill('c'),
    '/home/shop/.claude/skills/d': { link: '../../.github/skills/c' },
  })
  expect(preview.skills.map(({ path }) => path.split('/').at(-2))).toEqual(['c', 'a-b'])
})

test('settings may have comments, and the remedy writes where they are read', () => {
  const tree = { ...skill('a'), ...skill('b'), [SETTINGS]: '\uFEFF// Mine\n{ "disabledSkills": ["a",] }' }
  const preview = previewOf(copilotCli, tree)
  expect(preview.otherSkills).toMatchObject([{ name: 'a', state: 'disabled' }])
  expect(copilotCli.remedies.turnOffSkill(new Run(placeIn(tree), copilotCli.name), preview.skills[0])).toEqual({
    path: SETTINGS,
    format: 'json',
    keys: ['disabledSkills'],
    action: 'append',
    value: 'b',
  })
})

test('settings that do not parse are reported, and switch nothing off', () => {
  const preview = previewOf(copilotCli, { ...skill('a'), [SETTINGS]: '{ "disabledSkills": ["a"]' })
  expect(names(preview)).toEqual(['a'])
  expect(preview.source(SETTINGS).problem).toBe('invalid')
})

test.each([
  [947, 'u'],
  [948, 't, u'],
])('with a description of %i characters at the limit, %s get a name only', (length, rest) => {
  const described = (name, size) => skill(name, `description: ${'x'.repeat(size)}`)
  const first = Array.from({ length: 14 }, (_, index) => described(`s${10 + index}`, 900))
  const preview = previewOf(copilotCli, Object.assign({}, ...first, described('t', length), skill('u')))
  expect(preview.skillListing.text.split('</skill>\n').at(-1)).toBe(
    `Additional skills available (invoke by name): ${rest}\n`,
  )
  expect(preview.skills.at(-1)).toMatchObject({ description: '', entry: 'u', listed: 'name-only' })
})

test('the home folder’s .claude is not read, even when it is the working folder', () => {
  const tree = { '/home/.claude/commands/a.md': 'A', '/home/.github/skills/b/SKILL.md': '---\n---\n' }
  expect(names(previewOf(copilotCli, tree, { cwd: '/home' }))).toEqual(['b'])
})
