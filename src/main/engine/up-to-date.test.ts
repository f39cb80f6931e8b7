import { expect, test, vi } from 'vitest'
import { runJob } from '../features/jobs'
import { NO_CALLER } from '../platform/caller'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const PROJECT = { 'home/p': { git: true }, 'home/p/AGENTS.md': 'One.\n' }

test('a file that only a newly chosen agent reads is no news, though the choice came in mid-index', async () => {
  const sandbox = sandboxWith({
    'home/p': { git: true },
    'home/p/TEAM.md': 'Team.\n',
    'home/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]\n',
  })
  async function run(job, caller) {
    if (job.input.project) engine.configure({ host, agents: ['codex'] })
    return runJob(job, caller)
  }
  const { engine, host, add } = engineOn(sandbox, ['claude-code'], { run })
  const { projects, changes } = await add(sandbox.path('home/p'))
  expect(projects[0].summary.cells.codex.reached).toBe(1)
  expect(changes).toEqual([])
})

/** Jobs on projects fail as they do when their thread dies, while `left` lasts. */
function crashing(crashes) {
  return async (job, caller) => {
    if (job.name === 'inspect' && job.input.project && crashes.left-- > 0) throw new Error('The work was interrupted.')
    return runJob(job, caller)
  }
}
const noticesIn = (events) => events.filter(({ name }) => name === 'app.notice').map(({ payload }) => payload.text)

test('a project whose thread dies is inspected again', async () => {
  const sandbox = sandboxWith(PROJECT)
  const { add, events } = engineOn(sandbox, ['codex'], { run: crashing({ left: 1 }) })
  expect((await add(sandbox.path('home/p'))).projects[0].summary?.guidance).toBe(1)
  expect(noticesIn(events)).toEqual([])
})

test('a project that fails twice is told of, and waits for the next refresh', async () => {
  const sandbox = sandboxWith(PROJECT)
  const crashes = { left: 0 }
  const { engine, host, add, call, indexed, events } = engineOn(sandbox, ['codex'], { run: crashing(crashes) })
  const agentsShown = async () => Object.keys((await indexed()).projects[0].summary.cells)
  await add(sandbox.path('home/p'))
  crashes.left = 2
  engine.configure({ host, agents: ['pi'] })
  expect(await agentsShown()).toEqual(['codex'])
  expect(noticesIn(events)).toEqual([expect.stringContaining('could not be indexed')])
  await call('app.refresh')
  expect(await agentsShown()).toEqual(['pi'])
})

test('a project that cannot be indexed says why in its row, until it can', async () => {
  const sandbox = sandboxWith(PROJECT)
  const { add, call, indexed } = engineOn(sandbox, ['codex'], { run: crashing({ left: 2 }) })
  expect((await add(sandbox.path('home/p'))).projects[0].summary?.problem).toContain('The work was interrupted.')
  await call('app.refresh')
  expect((await indexed()).projects[0].summary).toMatchObject({ state: 'ready', problem: undefined })
})

test('a config that cannot be used shows on its project until it is mended', async () => {
  const sandbox = sandboxWith({ ...PROJECT, 'home/p/.foreword.json': '{ "agents": 1 }' })
  const { add, indexed } = engineOn(sandbox, ['codex'])
  expect((await add(sandbox.path('home/p'))).projects[0].summary.problem).toContain('"agents" is not a list')
  sandbox.write({ 'home/p/.foreword.json': '{}' })
  await vi.waitFor(async () => expect((await indexed()).projects[0].summary.problem).toBeUndefined(), 10_000)
})

test('an imported file opens, though the first folder to show it imports it no more', async () => {
  const sandbox = sandboxWith({
    'home/p/CLAUDE.md': '@../shared.txt\n',
    'home/q/CLAUDE.md': '@../shared.txt\n',
    'home/shared.txt': 'Shared.\n',
  })
  const agents = ['claude-code']
  const { call } = engineOn(sandbox, agents)
  for (const cwd of ['~/p', '~/q']) await call('preview.compare', { cwd, agents })
  sandbox.write({ 'home/p/CLAUDE.md': 'Nothing.\n' })
  await call('app.refresh')
  expect((await call('files.open', { path: sandbox.path('home/shared.txt') })).text).toBe('Shared.\n')
})

test('a search for projects that is stopped before it begins does not run', async () => {
  const { call } = engineOn(sandboxWith(PROJECT), ['codex'])
  const found = await call('projects.find', { folder: '~' }, { ...NO_CALLER, signal: AbortSignal.abort() })
  expect(found).toEqual({ repositories: [], wasCancelled: true })
})

test('the counts of two searches at once each name their search', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  const { call, events } = engineOn(sandboxWith(PROJECT), ['codex'])
  const searches = ['one', 'two'].map((search) => call('projects.find', { folder: '~', search }))
  vi.advanceTimersToNextTimer()
  await Promise.all(searches).finally(() => vi.useRealTimers())
  const counts = events.filter(({ name }) => name === 'projects.finding')
  expect(counts.map(({ payload }) => payload.search)).toEqual(['one', 'two'])
})

test('a project’s detail gives each file the stamp that the editor gives it', async () => {
  const sandbox = sandboxWith(PROJECT)
  const { add, call } = engineOn(sandbox, ['codex'])
  await add(sandbox.path('home/p'))
  const { folders } = await call('projects.detail', { project: sandbox.path('home/p'), agents: ['codex'] })
  const { stamp } = await call('files.open', { path: sandbox.path('home/p/AGENTS.md') })
  expect(folders[0].files.map((file) => file.stamp)).toEqual([stamp])
})
