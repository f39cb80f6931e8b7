import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runJob } from '../jobs'
import { homeWith } from './activity.test-helper'
import { DAY, PRIVATE, skillFile, typed } from '../../../../e2e/transcripts.mjs'

const NAMES = ['deploy', 'slides', 'poems']

function withSkills(more = {}, options = {}) {
  const files = NAMES.map((name) => [`home/.codex/skills/${name}/SKILL.md`, skillFile(name)])
  const home = homeWith({ ...Object.fromEntries(files), 'home/blog': { dir: true }, ...more }, options)
  const skills = files.map(([name]) => home.sandbox.path(name))
  const standings = async (filter) =>
    Object.fromEntries((await home.useNow(filter)).rows.map(({ name, standing }) => [name, standing]))
  return { ...home, skills, deploy: skills[0], standings, blog: home.sandbox.path('home/blog') }
}

const daysAgo = (days) => Date.now() - days * DAY + 60_000

test('the unused skills are turned off in one change', async () => {
  const { ran, skills, deploy, useNow, call, apply, sandbox, shop } = withSkills()
  const time = daysAgo(3)
  await ran({ skills, time: daysAgo(20) })
  await ran({ skills, time }, typed(deploy, time))
  const { rows, unused } = await useNow()
  expect(rows.at(-1)).toMatchObject({ name: 'deploy', path: deploy, uses: 1, lastUsed: new Date(time).toISOString() })
  const tokens = rows[0].tokens + rows[1].tokens
  expect(unused).toMatchObject([{ agent: 'codex', tokens, isUpperBound: false, coverage: { runs: 2, days: 20 } }])

  const review = await call('activity.planTurnOff', { agent: 'codex', keys: unused[0].keys })
  expect(review.summary).toBe('Turn off 2 unused skills for Codex')
  await apply(review)
  const offered = async () =>
    (await call('preview.compare', { cwd: shop, agents: ['codex'] })).previews[0].skills.map(({ name }) => name)
  expect(await offered()).toEqual(['deploy'])
  expect(readFileSync(sandbox.path('home/.codex/config.toml'), 'utf8')).toContain('slides')
  expect((await useNow()).unused).toEqual([])
})

test('a skill that was used since the list was drawn is not turned off', async () => {
  const { ran, skills, deploy, useNow, call } = withSkills()
  const file = await ran({ skills })
  const [{ keys }] = (await useNow()).unused
  appendFileSync(file, typed(deploy))
  await expect(call('activity.planTurnOff', { agent: 'codex', keys })).rejects.toThrow('count as unused any more')
})

test('nothing is turned off if the newest transcripts cannot be read', async () => {
  let isBroken = false
  const run = (job, caller) =>
    isBroken && job.name === 'findTranscripts' ? Promise.reject(new Error('No memory.')) : runJob(job, caller)
  const { ran, skills, useNow, call } = withSkills({}, { run })
  await ran({ skills })
  const [{ keys }] = (await useNow()).unused
  isBroken = true
  await expect(call('activity.planTurnOff', { agent: 'codex', keys })).rejects.toThrow('a use may be missed')
})

test('a use in a transcript whose start is damaged still keeps its skill', async () => {
  const { ran, skills, deploy, standings } = withSkills()
  await ran({ skills })
  const file = await ran({ skills }, typed(deploy))
  writeFileSync(file, readFileSync(file, 'utf8').slice(20))
  expect(await standings()).toEqual({ deploy: 'unknown', slides: 'unused', poems: 'unused' })
})

test('a file inside a quoted command is a use, and the words around it are not kept', async () => {
  const { ran, skills, standings, stored } = withSkills()
  const command = `sh -c "cat ${skills[0]} | head"; git commit -m "${PRIVATE} in docs/SKILL.md"; cat '${skills[1]}'`
  const item = { type: 'CommandExecution', command: ['bash', '-lc', command] }
  await ran({ skills }, `${JSON.stringify({ type: 'event_msg', payload: { item } })}\n`)
  expect(await standings()).toEqual({ deploy: 'used', slides: 'used', poems: 'unused' })
  expect(stored()).not.toContain(PRIVATE)
})

test('the review says when another project’s skill of that name goes off too', async () => {
  const own = (project) => `home/${project}/.github/skills/post/SKILL.md`
  const { sandbox, read, call, shop } = withSkills({
    [own('shop')]: skillFile('post'),
    [own('blog')]: skillFile('post'),
  })
  for (const project of ['shop', 'blog']) {
    const context = { cwd: sandbox.path(`home/${project}`) }
    const content = '<available_skills>\n<name>post</name>\n</available_skills>\n</tools>\n\n\n<system_notifications>\n'
    const records = [
      { type: 'session.start', data: { sessionId: project, context, startTime: Date.now() } },
      { type: 'system.message', data: { content } },
    ]
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join('')
    sandbox.write({ [`home/.copilot/session-state/${project}/events.jsonl`]: text })
  }
  await read()
  const [{ agent, keys }] = (await call('activity.use', { cwd: shop })).unused
  const { warnings } = await call('activity.planTurnOff', { agent, keys, cwd: shop })
  expect(warnings[0]).toMatch(/^This also turns off `~.blog.*SKILL\.md`/)
})

test('a skill that is newer than the period, or was never offered, is not called unused', async () => {
  const { ran, skills, standings } = withSkills()
  await ran({ skills: skills.slice(0, 1), time: daysAgo(20) })
  await ran({ skills: skills.slice(0, 2), time: daysAgo(2) })
  expect(await standings()).toEqual({ deploy: 'unused', slides: 'unknown' })
})

test('nor is a new skill of a project that had no earlier run', async () => {
  const own = 'home/blog/.agents/skills/post/SKILL.md'
  const { ran, standings, blog, sandbox } = withSkills({ [own]: skillFile('post') })
  await ran({ time: daysAgo(20) })
  await ran({ cwd: blog, skills: [sandbox.path(own)] })
  expect(await standings()).toEqual({ post: 'unknown' })
})

test('a use counts in a folder that is gone, in a resumed run, and against a filter by folder', async () => {
  const { ran, skills, standings, shop, sandbox } = withSkills()
  await ran({ skills, time: daysAgo(40) }, typed(skills[1], daysAgo(1)), typed(skills[2], daysAgo(39)))
  await ran({ skills, time: daysAgo(9) })
  await ran({ skills, cwd: sandbox.path('home/gone') }, typed(skills[0]))
  expect(await standings({ days: 30 })).toEqual({ deploy: 'used', slides: 'used', poems: 'unused' })
  expect(await standings({ days: 30, cwd: shop })).toEqual({ deploy: 'unknown', slides: 'used', poems: 'unused' })
})

test('runs are counted by folder, day and finding', async () => {
  const { ran, read, call, add, shop, blog, sandbox } = withSkills({
    'home/shop/AGENTS.md': 'A long line of guidance.\n'.repeat(2000),
    'home/shop/web': { dir: true },
  })
  await ran({ time: daysAgo(40) })
  await ran()
  await ran({ cwd: `${shop}/web` })
  await ran({ cwd: blog })
  await ran({ cwd: sandbox.path('home/gone') })
  await read()
  await add(shop)
  const folders = await call('activity.folders', {})
  expect(folders.map(({ path, project, runs }) => [path, project, runs])).toEqual([
    [shop, shop, 2],
    [blog, blog, 1],
    [`${shop}/web`, shop, 1],
  ])
  expect((await call('activity.overTime', { cwd: shop })).map(({ project, runs }) => [project, runs])).toEqual([
    [shop, 1],
    [shop, 2],
  ])
  const cut = (await call('findings.list', { perGroup: 1 })).find(({ id }) => id === 'cut')
  expect(await call('activity.weights', {})).toMatchObject({ coverage: { runs: 4 }, byGroup: { [cut.group]: 2 } })
})
