// The whole engine over the watches of macOS and Windows, as `FakeWatchSystem` has them.
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { isFullRun } from '../../../scripts/full-run.mjs'
import { runJob } from '../features/jobs'
import { FakeWatchSystem } from '../platform/watch-system.test-helper'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

/** Skips past the pause before a second look, and that in which changes are gathered. Then lets their work run. */
async function quiet() {
  await vi.advanceTimersByTimeAsync(800)
  await setTimeout(50)
}

/** Each try also moves the timers on. */
function until(check) {
  const skipping = () => vi.advanceTimersByTimeAsync(60).then(check)
  return vi.waitFor(skipping, { timeout: 20_000, interval: 5 })
}

async function setUp(platform, projects, { files = {}, ...options } = {}) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  const guidance = Object.fromEntries(projects.map((name) => [`${name}/AGENTS.md`, 'Old.\n']))
  const sandbox = sandboxWith({ 'home/.codex/AGENTS.md': 'Mine.\n', ...guidance, ...files })
  const system = new FakeWatchSystem(platform, sandbox, options)
  const inspected = []
  function run(job, caller) {
    if (job.name === 'inspect') inspected.push(job.input.key)
    return runJob(job, caller)
  }
  const engine = engineOn(sandbox, ['codex'], { run, watchSystem: system })
  await engine.add(...projects.map((name) => sandbox.path(name)))
  await quiet()
  await engine.indexed()
  const found = async (query) => JSON.stringify(await engine.call('search.all', { query, limit: 10 }))
  return {
    ...engine,
    sandbox,
    system,
    inspected,
    watched: () => system.folders.map((at) => path.relative(sandbox.path(''), at).replaceAll(path.sep, '/')).sort(),
    isIndexed: (word) => until(async () => expect(await found(word)).toContain('AGENTS.md')),
    notices: () => engine.events.flatMap(({ name, payload }) => (name === 'app.notice' ? payload.text : [])),
    preview: async (name) =>
      JSON.stringify(await engine.call('preview.compare', { cwd: sandbox.path(name), agents: ['codex'] })),
  }
}

describe.each(['darwin', 'win32'])('%s', (platform) => {
  test('only the tops of projects and personal folders are watched, and only what answers rest on counts', async () => {
    const projects = ['home/code/shop', 'home/code/shop/inner', 'home/code/blog']
    const files = { 'home/code/blog/src/a.ts': '' }
    const { sandbox, system, watched, inspected, isIndexed, preview } = await setUp(platform, projects, { files })
    const { restarts } = system
    for (const folder of ['home/code/shop/inner', 'home/code', 'home', '']) await preview(folder)
    expect(watched()).toEqual(['data', 'home/.codex', 'home/code/blog', 'home/code/shop'])

    inspected.length = 0
    system.write('home/code/blog/src/a.ts', 'export {}')
    system.write('home/code/shop/node_modules/x/README.md', '')
    await quiet()
    expect(inspected).toEqual([])
    system.write('home/code/blog/AGENTS.md', 'Edited.\n')
    await isIndexed('Edited')
    expect([inspected, system.restarts]).toEqual([[sandbox.path('home/code/blog')], restarts])
    system.write('home/.codex/AGENTS.md', 'Personal.\n')
    await isIndexed('Personal')
  })

  test('a preview outside the projects follows edits', async () => {
    const { system, events, preview } = await setUp(platform, ['home/shop'], {
      files: { 'home/other/AGENTS.md': 'One.' },
    })
    await preview('home/other')
    await quiet()
    events.length = 0
    system.write('home/other/AGENTS.md', 'Edited.')
    await until(() => expect(events.map(({ name }) => name)).toContain('preview.stale'))
    expect(await preview('home/other')).toContain('Edited.')
  })

  test('a project can be renamed, and the folder that takes its name is watched', async () => {
    const files = { 'home/shop/web/AGENTS.md': 'Web.\n', 'home/next/AGENTS.md': 'Successor.\n' }
    const { system, call, preview, isIndexed } = await setUp(platform, ['home/shop'], { files })
    await preview('home/shop/web')
    system.rename('home/shop', 'home/old')
    system.rename('home/next', 'home/shop')
    await call('app.refresh')
    await isIndexed('Successor')
    await quiet()
    system.write('home/shop/AGENTS.md', 'Edited.\n')
    await isIndexed('Edited')
  })
})

test('many projects take a watch each, and are indexed once', { timeout: 120_000 }, async () => {
  const count = isFullRun ? 300 : 10
  const projects = Array.from({ length: count }, (_, index) => `home/code/p${index}`)
  const { system, inspected, notices, isIndexed } = await setUp('darwin', projects)
  // Besides the projects: the data folder and one personal folder, and the personal files.
  const watches = count + 2
  expect([system.watches.size, system.restarts, inspected.length, notices()]).toEqual([watches, watches, count + 1, []])
  system.write('home/code/p5/AGENTS.md', 'Edited.\n')
  await isIndexed('Edited')
  expect([system.restarts, inspected.length]).toEqual([watches, count + 2])
})

test('an edit that is lost while macOS restarts its stream is found', async () => {
  const { sandbox, system, call, isIndexed, preview } = await setUp('darwin', ['home/shop', 'home/blog'])
  await preview('home/shop')
  await call('projects.remove', { project: sandbox.path('home/blog') })
  expect(system.isRestarting).toBe(true)
  system.write('home/shop/AGENTS.md', 'Edited.\n')
  await isIndexed('Edited')
  await until(async () => expect(await preview('home/shop')).toContain('Edited.'))
})

test('EMFILE is lost watching and no change, and focus brings the watches back', async () => {
  const { system, call, inspected, notices, watched } = await setUp('darwin', ['home/a', 'home/b'], { maxPaths: 3 })
  await quiet()
  expect([inspected.length, watched(), notices()]).toEqual([3, [], [expect.stringContaining('no file watches left')]])
  system.maxPaths = 4096
  await call('app.refresh')
  expect(watched()).toEqual(['data', 'home/.codex', 'home/a', 'home/b'])
})

test('a place that cannot be watched is named once, and focus catches an edit there everywhere', async () => {
  const { sandbox, system, call, events, notices, isIndexed, preview } = await setUp('win32', ['wsl/a', 'wsl/b'], {
    unwatchable: 'wsl',
  })
  const opened = async () => (await call('files.open', { path: sandbox.path('wsl/a/AGENTS.md') })).text
  expect([await preview('wsl/a'), await opened()]).toEqual([expect.stringContaining('Old.'), 'Old.\n'])
  expect(notices()).toEqual([expect.stringContaining(`${sandbox.path('wsl/a')} cannot be watched (EISDIR)`)])

  system.write('wsl/a/AGENTS.md', 'New.\n')
  events.length = 0
  await call('app.refresh')
  expect(events.map(({ name }) => name)).toContain('preview.stale')
  expect([await preview('wsl/a'), await opened()]).toEqual([expect.stringContaining('New.'), 'New.\n'])
  await isIndexed('New')
})

test('when Windows loses track of events, the disk is looked at again', async () => {
  const { sandbox, system, isIndexed } = await setUp('win32', ['home/shop'])
  sandbox.write({ 'home/shop/AGENTS.md': 'Edited.\n' })
  for (const { reach, events } of system.watches) if (reach === 'tree') events.changed(null, false)
  await isIndexed('Edited')
})
