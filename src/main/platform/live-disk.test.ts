import { renameSync, rmSync } from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Files } from '../../core/disk/files'
import { sandboxWith } from '../sandbox.test-helper'
import { LiveDisk } from './live-disk'

function setUp(files, maxWatches) {
  const sandbox = sandboxWith(files)
  const listener = { stale: vi.fn(), outOfWatches: vi.fn() }
  const live = new LiveDisk(listener, maxWatches)
  onTestFinished(() => live.close())
  const read = (name) => new Files(live.begin(name), path).text(sandbox.path(name))
  async function staleAfter(change) {
    listener.stale.mockClear()
    change()
    await vi.waitFor(() => expect(listener.stale).toHaveBeenCalled(), 10_000)
    return listener.stale.mock.calls.flat(2)
  }
  return { sandbox, listener, live, read, staleAfter }
}

test('a change makes stale only what rested on it', async () => {
  const { sandbox, read, staleAfter } = setUp({ 'a.md': 'old', 'b.md': 'other' })
  expect([read('a.md'), read('b.md')]).toEqual(['old', 'other'])
  expect(await staleAfter(() => sandbox.write({ 'a.md': 'new' }))).toEqual(['a.md'])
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

test('only what rests on a folder with no watch is named for a second look', () => {
  const { sandbox, live, read } = setUp(
    { 'a.md': 'old', 'deep/b.md': 'old' },
    sandboxWith().root.split(path.sep).length,
  )
  expect([read('a.md'), read('deep/b.md')]).toEqual(['old', 'old'])
  sandbox.write({ 'deep/b.md': 'new' })
  expect(live.forgetUnwatched()).toEqual(['deep/b.md'])
  expect(read('deep/b.md')).toBe('new')
})
