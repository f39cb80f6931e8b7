import { describe, expect, test } from 'vitest'
import { agents } from '../agents/registry'
import { runTask } from '../base/task'
import { settingWrite } from '../changes/setting-edit'
import { AgentView } from '../preview/agent-view'
import { placeIn, repository } from '../preview/preview.test-helper'
import { planCopy, planDelete, planMove, planRename } from './actions'
import { catalogOf } from './catalog'
import { planSkills } from './requests'
import { formatProblems, readSkillFile } from './skill-file'

const TEXT = '---\r\nname: lint\r\ndescription: Lint it.\r\n---\r\nRun it.\r\n'
const FOLDER = '/home/shop/.agents/skills/lint'
const LINK = '/home/shop/.claude/skills/lint'
const skill = { path: `${FOLDER}/SKILL.md`, paths: [`${FOLDER}/SKILL.md`, `${LINK}/SKILL.md`] }
const bare = { ...repository('/home/shop'), [skill.path]: TEXT, [`${FOLDER}/logo.png`]: new Uint8Array([0xff, 0]) }
const linked = { ...bare, [LINK]: { link: '../../.agents/skills/lint' } }
const catalog = (place, chosen = agents) =>
  catalogOf(
    place,
    chosen.map((agent) => new AgentView(agent, place)),
  )
const offeredBy = (place) =>
  agents.filter(({ id }) => catalog(place).some((row) => row.agents[id].offered)).map(({ id }) => id)

test('links to one skill are one entry, and a broken skill is an entry with a reason', () => {
  const rows = catalog(
    placeIn({ ...linked, '/home/shop/.agents/skills/bad/SKILL.md': '---\nname: bad\ndescription: a: b\n---\nx' }),
  )
  expect(rows.find(({ name }) => name === 'lint').paths.toSorted()).toEqual(skill.paths)
  expect(rows.find(({ name }) => name === 'bad')).toMatchObject({
    problems: [expect.stringContaining('not in quotes')],
    agents: { pi: { offered: false, state: 'rejected' }, codex: { offered: true }, shelley: { state: 'not-searched' } },
  })
})

test.each([
  ['\uFEFF---\r\nname: lint\r\ndescription: Fine.\r\nlicense: MIT\r\n---\r\n', undefined],
  [`---\nname: lint\ndescription: ${'😀'.repeat(1024)}\n---\n`, undefined],
  [`---\nname: lint\ndescription: ${'a'.repeat(1025)}\n---\n`, '1,025 characters'],
  [`---\nname: lint\ndescription: a\ncompatibility: ${'a'.repeat(501)}\n---\n`, 'may have 500'],
  ['---\nname: li--nt\ndescription: a\n---\n', 'single inner hyphens'],
  ['---\nname: other\ndescription: a\n---\n', 'differs from its folder'],
  ['---\nname: lint\n---\n', 'no `description`'],
  ['---\nname: lint\ndescription: a\nmodel: big\n---\n', '`model`'],
  ['No front matter.', 'front matter'],
])('the format’s verdict, case %#', (text, problem) => {
  expect(formatProblems(readSkillFile(text), 'lint')[0]).toEqual(problem && expect.stringContaining(problem))
})

test('a rename moves the folder, changes the name and aims the links again', () => {
  const place = placeIn(linked)
  const { files } = place.after(planRename(place.files, skill, 'tidy').writes)
  expect(files.text('/home/shop/.claude/skills/tidy/SKILL.md')).toBe(TEXT.replace('name: lint', 'name: tidy'))
  expect([...files.open('/home/shop/.agents/skills/tidy/logo.png').bytes]).toEqual([0xff, 0])
  expect([skill.path, LINK].map((at) => files.isPresent(at))).toEqual([false, false])
})

test('deleting takes the links too', () => {
  const place = placeIn(linked)
  expect(planDelete(place.files, skill).writes.map(({ path }) => path)).toEqual([
    LINK,
    skill.path,
    `${FOLDER}/logo.png`,
  ])
})

test('moving onto the same folder by way of a link loses nothing', () => {
  const shared = placeIn({ ...bare, '/home/shop/.claude/skills': { link: '../.agents/skills' } })
  expect(planMove(shared.files, skill, LINK).writes).toEqual([])
  const place = placeIn(linked)
  const { files } = place.after(planMove(place.files, skill, LINK).writes)
  expect([files.isLink(LINK), files.text(`${LINK}/SKILL.md`), files.isPresent(skill.path)]).toEqual([
    false,
    TEXT,
    false,
  ])
})

test('a copy over a skill that differs says so, and shows what was there', () => {
  const place = placeIn({ ...bare, [`${LINK}/SKILL.md`]: 'Other.' })
  const { writes, notes } = planCopy(place.files, FOLDER, LINK)
  expect(notes).toEqual([expect.stringContaining('differs')])
  expect(Buffer.from(writes[0].before.bytes).toString()).toBe('Other.')
})

describe('making a skill available', () => {
  function share({ machine }, ids) {
    const skills = [{ ...skill, name: 'lint', kind: 'skill', folder: '/home/shop' }]
    return runTask(planSkills(machine, { skills, action: { verb: 'share', with: ids }, agents: ids, tops: [] }))
  }

  test('takes one link where that will do', () => {
    const place = placeIn(bare)
    const { writes, notes } = share(place, ['claude-code', 'codex'])
    expect(writes).toMatchObject([{ path: LINK, after: { kind: 'link', target: '../../.agents/skills/lint' } }])
    expect(notes).toEqual([])
  })

  test('reaches every agent but one that waits for trust', () => {
    const place = placeIn(bare)
    const { writes, skipped } = share(
      place,
      agents.map(({ id }) => id),
    )
    expect(offeredBy(place.after(writes))).toEqual(agents.map(({ id }) => id).filter((id) => id !== 'nimlet'))
    expect(skipped).toEqual([expect.stringMatching(/^nimlet does not get `lint`.*trust/)])
  })

  test('says who is left, and why', () => {
    const place = placeIn({ ...bare, [skill.path]: '---\nname: lint\ndescription: a: b\n---\nx' })
    expect(share(place, ['pi']).skipped).toEqual([expect.stringMatching(/^pi does not get `lint`\. .*quotes/)])
  })
})

test.each(agents.filter(({ remedies }) => remedies?.turnOffSkill).map((agent) => [agent.id, agent]))(
  '%s’s setting turns a skill off',
  (id, agent) => {
    const place = placeIn(linked)
    const view = new AgentView(agent, place)
    const edit = agent.remedies.turnOffSkill(
      view.run,
      view.skills().found.find(({ state }) => state === 'offered'),
    )
    expect(offeredBy(place.after([settingWrite(place.files, edit)]))).toEqual(
      offeredBy(place).filter((other) => other !== id),
    )
  },
)

test('a managed setting is named, and only the other skills are turned on', () => {
  const at = (name) => `/home/shop/.claude/skills/${name}/SKILL.md`
  const local = '/home/shop/.claude/settings.local.json'
  const { machine } = placeIn({
    ...repository('/home/shop'),
    [at('a')]: TEXT,
    [at('b')]: TEXT,
    [local]: '{ "skillOverrides": { "a": "off", "b": "off" } }',
    '/etc/claude-code/managed-settings.json': '{ "skillOverrides": { "a": "off" } }',
  })
  const skills = ['a', 'b'].map((name) => ({ name, kind: 'skill', path: at(name), paths: [], folder: '/home/shop' }))
  const action = { verb: 'turn-on', agent: 'claude-code' }
  const plan = runTask(planSkills(machine, { skills, action, agents: [], tops: [] }))
  expect(plan).toMatchObject({
    summary: 'Turn on `b` for Claude Code',
    writes: [{ path: local }],
    skipped: [expect.stringContaining('managed-settings.json')],
  })
  expect(JSON.parse(Buffer.from(plan.writes[0].after.bytes).toString())).toEqual({ skillOverrides: { a: 'off' } })
})
