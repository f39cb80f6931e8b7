import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn, previewOf } from '../../preview/preview.test-helper'
import { pi } from '.'

const OWN = '/home/shop/.pi/skills'
const SHARED = '/home/shop/.agents/skills'
const SETTINGS = '/home/shop/.pi/settings.json'
const skill = (yaml = 'description: Does it') => `---\n${yaml}\n---\n`
const skillsAt = (...folders) => Object.fromEntries(folders.map((folder) => [`${folder}/SKILL.md`, skill()]))
const names = ({ skills }) => skills.map(({ name }) => name)
const states = ({ otherSkills }) => Object.fromEntries(otherSkills.map(({ name, state }) => [name, state]))

test('the listing is escaped', () => {
  expect(previewOf(pi, { [`${OWN}/a/SKILL.md`]: skill("description: it's <b>") }).skillListing.text).toBe(
    `<available_skills>\n  <skill>\n    <name>a</name>\n    <description>it&apos;s &lt;b&gt;</description>\n    <location>${OWN}/a/SKILL.md</location>\n  </skill>\n</available_skills>`,
  )
})

test('every file that is left out has a state, but notes are not skills', () => {
  const preview = previewOf(pi, {
    ...skillsAt(`${OWN}/a`, `${OWN}/a/inner`, `${OWN}/.dot`, `${SHARED}/asked`),
    [`${OWN}/asked/SKILL.md`]: skill('description: d\ndisable-model-invocation: true'),
    [`${OWN}/colon/SKILL.md`]: skill('description: When: now'),
    [`${OWN}/group/loose.md`]: skill(),
    [`${OWN}/README.md`]: 'Notes',
    [`${OWN}/loop`]: { link: '.' },
  })
  expect(names(preview)).toEqual(['a'])
  expect(preview.otherSkills.map(({ name, state }) => `${name} ${state}`)).toEqual([
    '.dot skipped',
    'inner skipped',
    'asked explicit',
    'colon rejected',
    'group skipped',
    'asked shadowed',
  ])
})

test('ignore rules lose their case and, at the top, their anchor', () => {
  const preview = previewOf(pi, {
    ...skillsAt(`${SHARED}/group/top`, `${SHARED}/upper`, `${SHARED}/hidden`, `${SHARED}/hidden/under`),
    [`${SHARED}/.gitignore`]: '/top\r\nUPPER\r\nhidden/SKILL.md\r\n',
  })
  expect(names(preview)).toEqual(['under'])
  expect(states(preview)).toEqual({ top: 'skipped', upper: 'skipped', hidden: 'skipped' })
})

test('a bare pattern limits only the listed paths', () => {
  const preview = previewOf(pi, {
    ...skillsAt('/home/shop/more/keep', '/home/shop/more/lose', `${OWN}/usual`),
    [SETTINGS]: '{"skills":["../more","k*"]}',
  })
  expect(names(preview)).toEqual(['keep', 'usual'])
  expect(states(preview)).toEqual({ lose: 'disabled' })
})

test('globs may hold groups, but one that repeats is declined', () => {
  const preview = previewOf(pi, {
    ...skillsAt(`${OWN}/a`, `${OWN}/b`, `${OWN}/c`),
    [SETTINGS]: '{"skills":["!@(a|z)","!./skills/b","!+(c|cc)"]}',
  })
  expect(names(preview)).toEqual(['b', 'c'])
  expect(preview.caveats.at(-1).text).toContain('too complex')
})

test('a link that is turned off keeps its file out, but an untrusted one does not', () => {
  const tree = {
    ...skillsAt('/home/.agents/skills/a'),
    [`${OWN}/a`]: { link: '/home/.agents/skills/a' },
    [SETTINGS]: '{"skills":["-skills/a"]}',
  }
  expect(names(previewOf(pi, tree))).toEqual([])
  const untrusted = previewOf(pi, { ...tree, '/home/.pi/agent/trust.json': '{"/":false}' })
  expect(names(untrusted)).toEqual(['a'])
  expect(states(untrusted)).toEqual({ a: 'untrusted' })
})

test.each([
  [`${SHARED}/b`, SETTINGS, '-skills/b/SKILL.md'],
  [`${OWN}/a`, SETTINGS, `-${OWN}/a/SKILL.md`],
  ['/home/.agents/skills/c', '/home/.pi/agent/settings.json', '-skills/c/SKILL.md'],
])('turns off %s and nothing else', (folder, path, value) => {
  const tree = skillsAt(`${OWN}/a`, `${SHARED}/a`, `${SHARED}/b`, '/home/.agents/skills/c')
  const target = previewOf(pi, tree).skills.find((found) => found.path === `${folder}/SKILL.md`)
  const edit = pi.remedies.turnOffSkill(new Run(placeIn(tree), 'pi'), target)
  expect(edit).toEqual({ path, format: 'json', keys: ['skills'], action: 'append', value })
  const { otherSkills } = previewOf(pi, { ...tree, [path]: JSON.stringify({ skills: [value] }) })
  expect(otherSkills.filter(({ state }) => state === 'disabled')).toMatchObject([{ path: target.path }])
})
