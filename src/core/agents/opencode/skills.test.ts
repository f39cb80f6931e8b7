import { describe, expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { opencode } from '.'

const json = JSON.stringify
const OWN = '/home/.config/opencode/opencode.json'
const PROJECT = '/home/shop/opencode.json'
const FOLDER = '/home/shop/.opencode/skills'
const skill = (name) => `---\nname: ${name}\ndescription: Does <it>\n---\n`
const named = (...names) => Object.fromEntries(names.map((name) => [`${FOLDER}/${name}/SKILL.md`, skill(name)]))
const preview = (tree, options) => previewOf(opencode, { ...repository('/home/shop'), ...tree }, options)

test('the listing is in dictionary order, with only paths escaped', () => {
  const { text } = preview(named('Zed', "r&d's", 'a1', 'a-b')).skillListing
  expect([...text.matchAll(/<name>(.*)</g)].map(([, name]) => name)).toEqual(['a-b', 'a1', "r&d's", 'Zed'])
  expect(text).toContain(`Does <it></description>\n    <location>${FOLDER}/r&amp;d&#39;s/SKILL.md`)
})

test.each([
  ['---\nname: a\ndescription: "b\nc"\n---\n', { state: 'offered', description: 'b c' }],
  ['---\r\nname: a\r\ndescription: b: c\r\n---\r\n', { state: 'offered', description: 'b: c' }],
  ['---\nname: a\n---\n', { state: 'explicit' }],
  ['---\nname: a\ndescription: 2024-01-01\n---\n', { state: 'rejected' }],
  ['---\nname: a\ndescription: b\nargument-hint: c: d\n---\n', { state: 'rejected' }],
  ['---\nname: a\ndescription: b: c\n', { state: 'rejected' }],
])('%j gives %j', (text, expected) => {
  const { skills, otherSkills } = preview({ [`${FOLDER}/a/SKILL.md`]: text })
  expect([...skills, ...otherSkills]).toMatchObject([expected])
})

test('equal names are a race, but one path reached twice is not', () => {
  const warnings = (tree) => preview({ ...named('a'), ...tree }).caveats.filter(({ level }) => level === 'warning')
  expect(warnings({ '/home/.claude/skills/a/SKILL.md': skill('a') })[0].text).toContain('share a name: `a`')
  expect(warnings({ [PROJECT]: json({ skills: { paths: ['.opencode'] } }) })).toEqual([])
})

test('skills that are switched off or skipped say why', () => {
  const tree = { ...named('.off'), '/home/.claude/skills/a/SKILL.md': skill('a') }
  expect(preview(tree, { env: { OPENCODE_DISABLE_EXTERNAL_SKILLS: '1' } }).otherSkills).toMatchObject([
    { state: 'disabled', reason: expect.stringContaining('OPENCODE_DISABLE_EXTERNAL_SKILLS') },
    { state: 'skipped', reason: expect.stringContaining('dot') },
  ])
})

test.each([
  [{ permission: { skill: 'deny' } }, []],
  [{ tools: { skill: false } }, []],
  [{ tools: { skill: false }, permission: { skill: { a: 'allow' } } }, ['a', 'b']],
  [{ permission: { '*': 'deny', skill: { a: 'allow' } } }, ['a']],
  [{ permission: { skill: { '*': 'deny' } }, agent: { build: { permission: { skill: { b: 'ask' } } } } }, ['b']],
])('with %j it offers %j', (config, names) => {
  expect(preview({ ...named('a', 'b'), [PROJECT]: json(config) }).skills.map(({ name }) => name)).toEqual(names)
})

test('a key keeps its first position, and the reason names the rule', () => {
  const rules = (skill) => json({ permission: { skill } })
  const tree = { ...named('ab'), [OWN]: rules({ ab: 'deny', 'a*': 'deny' }), [PROJECT]: rules({ ab: 'allow' }) }
  expect(preview(tree).otherSkills[0].reason).toBe(
    '`permission.skill.a*` in `~/.config/opencode/opencode.json` hides it.',
  )
})

describe('remedies', () => {
  const { readName, turnOffSkill } = opencode.remedies
  const runIn = (tree, env) => new Run(placeIn({ ...repository('/home/shop'), ...tree }, { env }), opencode.name)

  test('a name goes in the list that counts', () => {
    const edit = { format: 'json', keys: ['instructions'], action: 'append', value: 'GEMINI.md' }
    const tree = { [OWN]: json({ instructions: ['a'] }), [`${OWN}c`]: '{}' }
    expect(readName(runIn(tree), 'GEMINI.md', 'personal')).toEqual({ ...edit, path: OWN })
    expect(readName(runIn({}), 'GEMINI.md', 'project')).toEqual({ ...edit, path: PROJECT })
    expect(readName(runIn({}, { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }), 'GEMINI.md', 'project')).toBeUndefined()
  })

  test('a skill is denied only where the rule would hold', () => {
    const edit = (tree) => turnOffSkill(runIn(tree), { name: 'a', path: '/home/.agents/skills/a/SKILL.md' })
    expect(edit({})).toEqual({
      path: OWN,
      format: 'json',
      keys: ['permission', 'skill', 'a'],
      action: 'set',
      value: 'deny',
    })
    expect(edit({ [PROJECT]: json({ permission: { skill: { '*': 'allow' } } }) }).path).toBe(PROJECT)
    expect(edit({ [PROJECT]: json({ permission: { skill: 'ask' } }) })).toBeUndefined()
  })
})
