import { renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Files } from '../../core/disk/files'
import { sandboxWith } from '../sandbox.test-helper'
import { FolderWatching } from './folder-watcher'
import { LiveDisk } from './live-disk'
import { nodeWatchSystem } from './watch-system'

function setUp(files, maxWatches) {
  const sandbox = sandboxWith(files)
  const listener = { stale: vi.fn(), outOfWatches: vi.fn() }
  const live = new LiveDisk(listener, new FolderWatching(nodeWatchSystem, listener.outOfWatches, maxWatches))
  onTestFinished(() => live.close())
  const read = (name) => new Files(live.begin(), path).text(sandbox.path(name))
  async function staleAfter(change) {
    listener.stale.mockClear()
    change()
    await vi.waitFor(() => expect(listener.stale).toHaveBeenCalled(), 10_000)
  }
  return { sandbox, listener, live, read, staleAfter }
}

test('an answer is watched however many were given after it', async () => {
  const others = Array.from({ length: 40 }, (_, index) => `other-${index}/b.md`)
  const { sandbox, read, staleAfter } = setUp({
    'a.md': 'old',
    ...Object.fromEntries(others.map((name) => [name, ''])),
  })
  expect(read('a.md')).toBe('old')
  others.forEach(read)
  await staleAfter(() => sandbox.write({ 'a.md': 'new' }))
  expect(read('a.md')).toBe('new')
})

test('a file is noticed when it is made in folders that did not exist, and again when they go', async () => {
  const { sandbox, read, staleAfter } = setUp({})
  expect(read('x/y/a.md')).toBeUndefined()
  await staleAfter(() => sandbox.write({ 'x/y/a.md': 'made' }))
  expect(read('x/y/a.md')).toBe('made')
  await staleAfter(() => rmSync(sandbox.path('x'), { recursive: true }))
  expect(read('x/y/a.md')).toBeUndefined()
})

test('the target of a link is watched, also after its folder is replaced', async () => {
  const { sandbox, read, staleAfter } = setUp({
    'dots/real.md': 'one',
    'next/real.md': 'two',
    'a.md': { link: 'dots/real.md' },
  })
  expect(read('a.md')).toBe('one')
  await staleAfter(() => {
    renameSync(sandbox.path('dots'), sandbox.path('old'))
    renameSync(sandbox.path('next'), sandbox.path('dots'))
  })
  expect(read('a.md')).toBe('two')
  await staleAfter(() => sandbox.write({ 'dots/real.md': 'three' }))
  expect(read('a.md')).toBe('three')
})

test('with no watches left it says so, and a refresh still catches up', () => {
  const { sandbox, listener, live, read } = setUp({ 'deep/a.md': 'old' }, 1)
  expect(read('deep/a.md')).toBe('old')
  expect(listener.outOfWatches).toHaveBeenCalled()
  sandbox.write({ 'deep/a.md': 'new' })
  live.refresh()
  expect(read('deep/a.md')).toBe('new')
})
