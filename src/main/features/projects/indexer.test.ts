import { renameSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { PERSONAL } from '../../../shared/projects'
import { nodeWatchSystem } from '../../platform/watch-system'
import { sandboxWith } from '../../sandbox.test-helper'
import { EngineContext } from '../context'
import { runJob } from '../jobs'
import { Indexer } from './indexer'

/** `hold` keeps the answers of jobs back until the function that it returns is called. */
function setUp(files = {}) {
  const sandbox = sandboxWith({ 'home/p/AGENTS.md': 'One.\n', ...files })
  const [jobs, events] = [[], []]
  let gate
  async function run(job, caller) {
    const outcome = await runJob(job, caller)
    jobs.push(job.name)
    await gate
    return outcome
  }
  const host = { home: sandbox.home, env: {}, platform: process.platform }
  const context = new EngineContext({ host, agents: ['codex'], dataFolder: '' }, (event) => events.push(event), run, {
    ...nodeWatchSystem,
    platform: 'linux',
  })
  const top = sandbox.path('home/p')
  const indexer = new Indexer(context, { inspected() {}, settled() {} })
  onTestFinished(() => indexer.stop())
  indexer.setProjects([{ path: top, exclude: [] }])
  const texts = () => indexer.inspectionOf(top)?.files.map(({ text }) => text)
  const until = (read, value) => vi.waitFor(() => expect([read(), indexer.pending]).toEqual([value, 0]), 10_000)
  function hold() {
    let release
    gate = new Promise((resolve) => (release = resolve))
    return release
  }
  return { sandbox, top, indexer, jobs, events, texts, until, hold }
}

test('an edit, a new file and a lost folder each show without being asked for', async () => {
  const { sandbox, top, indexer, texts, until } = setUp()
  indexer.start()
  await until(texts, ['One.\n'])
  sandbox.write({ 'home/p/AGENTS.md': 'Two.\n' })
  await until(texts, ['Two.\n'])
  sandbox.write({ 'home/p/CLAUDE.md': 'Three.\n' })
  await until(texts, ['Two.\n', 'Three.\n'])
  renameSync(top, `${top}-gone`)
  await until(() => indexer.inspectionOf(top).state, 'missing')
})

test('an edit does not wait for the first round to be started', async () => {
  const { sandbox, texts, until } = setUp()
  sandbox.write({ 'home/p/AGENTS.md': 'Two.\n' })
  await until(texts, ['Two.\n'])
})

test('an edit made after a job has read the file, and before it is watched, is not missed', async () => {
  const { sandbox, indexer, jobs, texts, until, hold } = setUp({ 'home/p/deep/er/AGENTS.md': 'Old.\n' })
  indexer.start()
  await until(texts, ['One.\n', 'Old.\n'])
  const top = sandbox.path('home/q')
  sandbox.write({ 'home/q/deep/er/AGENTS.md': 'Old.\n' })
  const [release, before] = [hold(), jobs.length]
  indexer.setProjects([{ path: top, exclude: [] }])
  await vi.waitFor(() => expect(jobs).toHaveLength(before + 1), 10_000)
  sandbox.write({ 'home/q/deep/er/AGENTS.md': 'Newer.\n' })
  release()
  await until(() => indexer.inspectionOf(top)?.files.map(({ text }) => text), ['Newer.\n'])
})

test('a rescan inspects again only if something has changed, also where nothing is watched', async () => {
  const { sandbox, indexer, jobs, texts, until } = setUp({ 'home/p/a/b/c.txt': '' })
  indexer.start()
  await until(texts, ['One.\n'])
  jobs.length = 0
  indexer.rescan()
  await until(() => jobs, ['crawlAgain'])
  sandbox.write({ 'home/p/a/b/AGENTS.md': 'Deep.\n' })
  indexer.rescan()
  await until(texts, ['One.\n', 'Deep.\n'])
})

test('a project that is removed during its inspection leaves nothing behind', async () => {
  const { top, indexer, jobs, until, hold } = setUp()
  indexer.start()
  await until(() => jobs.length, 2)
  const release = hold()
  indexer.redoAll()
  indexer.noteWritten([`${top}/AGENTS.md`])
  indexer.setProjects([])
  release()
  await until(() => indexer.inspections().map(([key]) => key), [PERSONAL])
})

test('a config that cannot be used is named in the summary, and the project is still inspected', async () => {
  const { top, indexer, texts, until } = setUp({ 'home/p/.foreword.json': '{ "agents": 1 }' })
  indexer.start()
  await until(texts, ['One.\n'])
  expect(indexer.inspectionOf(top).summary.problem).toContain('"agents" is not a list')
})
