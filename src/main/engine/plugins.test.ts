import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { skill, TOKEN } from '../../core/findings/findings.test-helper'
import { PLUGIN, pluginWith, under } from '../../core/plugin.test-helper'
import { PERSONAL } from '../../shared/projects'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const agents = ['claude-code', 'codex']
const SHIP = `${PLUGIN}/skills/ship/SKILL.md`
const KIT = {
  'skills/ship/SKILL.md': skill('ship', 'Ships a release.', 'Tag it first.\n'),
  'agents/scout.md': skill('scout', 'Finds things.', 'Look everywhere.\n'),
  'output-styles/terse.md': 'Use few words.\n',
  '.mcp.json': JSON.stringify({ mcpServers: { db: { command: 'db', env: { KEY: TOKEN } } } }),
}

async function homeWithPlugin(own = {}, plugin = KIT) {
  const sandbox = sandboxWith({ 'home/p': { git: true } })
  sandbox.write(under('home', { ...pluginWith(sandbox.home, plugin), ...own }))
  const world = engineOn(sandbox, agents)
  const at = (name) => sandbox.path(`home/${name}`)
  await world.add(at('p'))
  return { ...world, at, catalog: () => world.call('skills.catalog', { agents }) }
}

test('the catalog and search have a plugin’s skills and sub-agents, with no folder chosen', async () => {
  const { call, at, catalog } = await homeWithPlugin({ 'p/.claude/agents/own.md': skill('own') })
  const { rows, subAgents } = await catalog()
  const brief = (row) => [row.name, row.plugin, row.project, row.agents['claude-code'].state]
  expect(rows.map(brief)).toEqual([['ship', 'kit', PERSONAL, 'offered']])
  expect(subAgents.map(brief).sort()).toEqual([
    ['kit:scout', 'kit', PERSONAL, 'offered'],
    ['own', undefined, at('p'), 'offered'],
  ])
  for (const query of ['tag it first', 'look everywhere', 'use few words'])
    expect((await call('search.all', { query, limit: 10 })).hits).toHaveLength(1)
})

test('a plugin’s skills that overflow the listing are marked, counted and reported', async () => {
  const many = Array.from({ length: 40 }, (_, n) => [`skills/s${n}/SKILL.md`, skill(`s${n}`, 'Long. '.repeat(200))])
  const { catalog, findings } = await homeWithPlugin({}, Object.fromEntries(many))
  const { rows, listings } = await catalog()
  const marked = rows.filter((row) => row.agents['claude-code'].listed === 'name-only')
  expect(marked.length).toBeGreaterThan(10)
  expect(listings[0].reduced).toEqual({ 'name-only': marked.length, cut: 0, nothing: 0 })
  expect(await findings()).toMatchObject([{ id: 'skills-over-budget', fixes: [] }])
})

test('a plugin’s files open, but no action writes them, and its settings do not open', async () => {
  const { call, at, apply } = await homeWithPlugin({ 'p/CLAUDE.md': { link: `../${PLUGIN}/agents/scout.md` } })
  for (const path of [SHIP, `${PLUGIN}/agents/scout.md`, `${PLUGIN}/output-styles/terse.md`, 'p/CLAUDE.md'].map(at)) {
    const { stamp, isOfPlugin } = await call('files.open', { path })
    expect(isOfPlugin).toBe(true)
    await expect(call('files.save', { path, text: 'Mine.', stamp })).rejects.toThrow('belongs to a plugin')
  }
  await expect(call('files.planDelete', { path: at(SHIP) }).then(apply)).rejects.toThrow('belongs to a plugin')
  await expect(call('files.open', { path: at(`${PLUGIN}/.mcp.json`) })).rejects.toThrow('off limits to Foreword')

  const keys = [at(SHIP)]
  const actions = {
    Delete: { keys, realFiles: true },
    Rename: { key: at(SHIP), name: 'send' },
    Copy: { keys, to: PERSONAL, moves: true },
    Share: { keys, agents },
  }
  for (const [action, input] of Object.entries(actions))
    await expect(call(`skills.plan${action}`, input)).rejects.toThrow('plugin')
  expect(readFileSync(at(SHIP), 'utf8')).toBe(KIT['skills/ship/SKILL.md'])
})

test('a copy of a plugin’s skill is the user’s to rename, and the plugin’s stays', async () => {
  const { call, at, apply, indexed, catalog } = await homeWithPlugin()
  await apply(await call('skills.planCopy', { keys: [at(SHIP)], to: PERSONAL, moves: false }))
  await indexed()
  const { key } = (await catalog()).rows.find(({ plugin }) => !plugin)
  const review = await call('skills.planRename', { key, name: 'send' })
  expect(review.skipped).toEqual([])
  await apply(review)
  await indexed()
  expect((await catalog()).rows.map(({ name }) => name).sort()).toEqual(['send', 'ship'])
})

test('a link to a plugin’s skill can be removed, and a fault behind it gets no fix', async () => {
  const link = { '.agents/skills/ship': { link: `../../${PLUGIN}/skills/ship` } }
  const { call, at, findings } = await homeWithPlugin(link, { 'skills/ship/SKILL.md': `\uFEFF${skill('ship')}` })
  expect(await findings()).toMatchObject([{ id: 'skill-rejected', cause: 'mark', fixes: [] }])
  const { files } = await call('skills.planDelete', { keys: [at(SHIP)] })
  expect(files.map(({ path }) => path)).toEqual([at('.agents/skills/ship')])
})

test.each([
  ['sub-agent', 'claude-code', 'p', 'p/.claude/agents/scout.md', 'name: scout'],
  ['sub-agent', 'codex', undefined, '.codex/agents/scout.toml', 'name = "scout"'],
  ['output-style', 'claude-code', undefined, '.claude/output-styles/scout.md', 'name: scout'],
])('a new %s for %s has a place, a template and history', async (purpose, agent, folder, name, line) => {
  const { call, at, indexed } = await homeWithPlugin()
  const path = at(name)
  const wish = { purpose, agents: [agent], folder: folder && at(folder), name: 'scout' }
  expect(await call('templates.propose', wish)).toMatchObject([{ path, readers: [agent] }])
  const { text } = await call('templates.fill', { id: purpose, path })
  expect(text).toContain(line)
  await call('files.save', { path, text, stamp: 'absent' })
  await indexed()
  writeFileSync(path, `${text}\n# Edited elsewhere\n`)
  await expect
    .poll(async () => (await call('history.timeline', { path, limit: 10 })).items[0].added, { timeout: 20_000 })
    .toBe(2)
})

test('the mark on a credential is gone as soon as the file is saved without it', async () => {
  const { call, at } = await homeWithPlugin({ 'p/AGENTS.md': `Use ${TOKEN} to push.\n`, 'p/CLAUDE.md': '@AGENTS.md\n' })
  const path = at('p/AGENTS.md')
  const marks = async (text) => (await call('files.effect', { path, text, agents })).marks.map((mark) => mark.text)
  const { text, stamp } = await call('files.open', { path })
  expect(await marks(text)).toEqual(['A credential is sent to a model'])
  await call('files.save', { path, text: 'Ask first.\n', stamp })
  expect(await marks('Ask first.\n')).toEqual([])
})

test('a package that pi installs in a project is read-only, and one that a subfolder turns on is in the catalog', async () => {
  const sandbox = sandboxWith({ 'home/p': { git: true } })
  const inPackage = 'p/.pi/npm/node_modules/kit/skills/tag/SKILL.md'
  sandbox.write(
    under('home', {
      ...pluginWith(sandbox.home, KIT),
      '.claude/settings.json': '{}',
      'p/web/.claude/settings.json': '{ "enabledPlugins": { "kit@shop": true } }',
      'p/.pi/settings.json': '{ "packages": ["npm:kit"] }',
      'p/.pi/npm/node_modules/kit/package.json': '{ "version": "1.0.0" }',
      [inPackage]: skill('tag'),
    }),
  )
  const { call, add } = engineOn(sandbox, ['claude-code', 'pi'])
  await add(sandbox.path('home/p'))
  expect(await call('files.open', { path: sandbox.path(`home/${inPackage}`) })).toMatchObject({ isOfPlugin: true })
  const { rows } = await call('skills.catalog', { agents: ['claude-code', 'pi'] })
  expect(rows.map(({ plugin, agents: by }) => [plugin, Object.values(by)[0].state])).toEqual([
    ['kit', 'offered'],
    ['kit', 'offered'],
  ])
})
