import { appendFileSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { homeWith } from './activity.test-helper'
import { DAY, skillFile, typed } from '../../../../e2e/transcripts.mjs'

const NAMES = ['deploy', 'slides', 'poems']

function withSkills(more = {}) {
  const files = NAMES.map((name) => [`home/.codex/skills/${name}/SKILL.md`, skillFile(name)])
  const home = homeWith({ ...Object.fromEntries(files), 'home/blog': { dir: true }, ...more })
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
