import { stringify } from 'smol-toml'
import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf } from '../../preview/preview.test-helper'
import { codex } from '.'

const SKILLS = '/home/shop/.agents/skills'
const USER = '/home/.codex/config.toml'
const skill = (yaml = 'description: Does it') => `---\n${yaml}\n---\n`
const states = ({ otherSkills }) => Object.fromEntries(otherSkills.map(({ name, state }) => [name, state]))

test('aliases follow the search, and entries go by owner and then by name', () => {
  const { skillListing } = previewOf(codex, {
    '/home/shop/.codex/skills/broken/SKILL.md': '',
    '/home/.agents/skills/a/SKILL.md': skill(),
    '/home/.codex/skills/.system/own/SKILL.md': skill(),
    '/etc/codex/skills/site/SKILL.md': skill(),
    [`${SKILLS}/x/SKILL.md`]: skill(),
    [`${SKILLS}/y/SKILL.md`]: skill('name: B\ndescription: d'),
  })
  expect(skillListing.text.split('\n')).toEqual([
    '### Skill roots',
    '- `r0` = `/home/.agents/skills`',
    '- `r2` = `/etc/codex/skills`',
    '- `r3` = `/home/shop/.agents/skills`',
    '### Available skills',
    '- site: (file: r2/site/SKILL.md)',
    '- B: (file: r3/y/SKILL.md)',
    '- x: (file: r3/x/SKILL.md)',
    '- a: (file: r0/a/SKILL.md)',
  ])
})

test('by default a skill reaches the model by name only', () => {
  const { skills } = previewOf(codex, { [`${SKILLS}/a/SKILL.md`]: skill() })
  expect(skills).toMatchObject([{ description: 'Does it', listed: 'name-only', entry: '- a: (file: r1/a/SKILL.md)' }])
})

test('descriptions are listed on request, and a list past its budget is a warning', () => {
  const many = Array.from({ length: 30 }, (_, n) => [
    `${SKILLS}/${n}/SKILL.md`,
    skill(`description: ${'x'.repeat(900)}`),
  ])
  const preview = previewOf(codex, { ...Object.fromEntries(many), [USER]: 'features.omit_skill_descriptions = false' })
  expect(preview.skills[0].entry).toMatch(/^- 0: x{600,700} \(file: r1\/0\/SKILL.md\)$/)
  expect(preview.skills.map(({ listed }) => listed)).toEqual(many.map(() => 'cut'))
  expect(preview.skillListing.budget).toMatchObject({ max: 5440, unit: 'tokens' })
  expect(preview.caveats.at(-1)).toMatchObject({ level: 'warning', text: expect.stringContaining('too long') })
})

test.each([
  ['description: d\nx: 1\nx: 2', 'd'],
  ['description: 0x10', '0x10'],
  ['description: "null"', 'null'],
  ['description: "a\nb"', 'a b'],
  ['description: a: b\r\nname: c\r', 'a: b'],
  ['description: a\u0001b', undefined],
  ['description: 🙂', '🙂'],
  ['description: d\nmetadata: {"a":\n{"b": 1}}', 'd'],
  ['description: ~', undefined],
  ['description: @you, it’s late', '@you, it’s late'],
  ['description: |\n  a: b: c\nx: y: z', 'a: b: c'],
  ['description: Use when: a\n  and more', undefined],
  ['description: d\nmetadata:', 'd'],
  ['description: d\nmetadata: ~', undefined],
  ['description: d\nmetadata: {a: b}\nx: y: z', undefined],
  [`description: d\n${'x: [\n'.repeat(100_000)}`, undefined],
])('front matter %#', (yaml, description) => {
  expect(previewOf(codex, { [`${SKILLS}/a/SKILL.md`]: skill(yaml) }).skills[0]?.description).toBe(description)
})

test('every file that is left out has a state', () => {
  const preview = previewOf(codex, {
    [`${SKILLS}/.dot/SKILL.md`]: skill(),
    [`${SKILLS}/1/2/3/4/5/6/deep/SKILL.md`]: skill(),
    [`${SKILLS}/lower/skill.md`]: skill(),
    [`${SKILLS}/link/SKILL.md`]: { link: '../.dot/SKILL.md' },
    [`${SKILLS}/bom/SKILL.md`]: `\uFEFF${skill()}`,
    [`${SKILLS}/asked/SKILL.md`]: skill(),
    [`${SKILLS}/asked/agents/openai.yaml`]: 'policy:\n  allow_implicit_invocation: false',
    [`${SKILLS}/a/twice/SKILL.md`]: skill(),
    [`${SKILLS}/z`]: { link: 'a/twice' },
    [`${SKILLS}/loop`]: { link: '.' },
  })
  expect(preview.skills.map(({ path }) => path)).toEqual([`${SKILLS}/z/SKILL.md`])
  expect(states(preview)).toEqual({
    '.dot': 'skipped',
    deep: 'skipped',
    lower: 'skipped',
    link: 'skipped',
    bom: 'rejected',
    asked: 'explicit',
    twice: 'shadowed',
  })
})

test('a plugin lends its name only if its manifest parses', () => {
  const { skills } = previewOf(codex, {
    [`${SKILLS}/a/SKILL.md`]: skill(),
    [`${SKILLS}/a/.codex-plugin/plugin.json`]: '{',
    [`${SKILLS}/kit/b/SKILL.md`]: skill(),
    [`${SKILLS}/kit/.cursor-plugin/plugin.json`]: '{}',
  })
  expect(skills.map(({ name }) => name)).toEqual(['a', 'kit:b'])
})

test('the edit that turns off a skill spares another of the same name', () => {
  const tree = { [`${SKILLS}/a/SKILL.md`]: skill(), '/home/.agents/skills/a/SKILL.md': skill() }
  const [first, second] = previewOf(codex, tree).skills
  const edit = codex.remedies.turnOffSkill(new Run(placeIn(tree), 'Codex'), first)
  expect(edit).toMatchObject({ path: USER, keys: ['skills', 'config'], action: 'append' })
  const after = previewOf(codex, { ...tree, [USER]: stringify({ skills: { config: [edit.value] } }) })
  expect(after.skills).toMatchObject([{ path: second.path }])
  expect(states(after)).toEqual({ a: 'disabled' })
})

test('a policy file that does not parse is named', () => {
  const { skills, caveats } = previewOf(codex, {
    [`${SKILLS}/a/SKILL.md`]: skill(),
    [`${SKILLS}/a/agents/openai.yaml`]: 'policy:\n\tallow_implicit_invocation: false',
  })
  expect(skills).toHaveLength(1)
  expect(caveats).toContainEqual({ level: 'warning', text: expect.stringMatching(/openai.yaml` does not parse: Tabs/) })
})
