import { rmSync } from 'node:fs'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { noDependencies, recordingDisk } from '../../core/disk/dependencies'
import { Files } from '../../core/disk/files'
import { sandboxWith } from '../sandbox.test-helper'
import { DependencyWatcher } from './dependency-watcher'
import { FolderWatching } from './folder-watcher'
import { nodeDisk } from './node-disk'
import { nodeWatchSystem } from './watch-system'

function setUp(files, maxWatches) {
  const sandbox = sandboxWith(files)
  const stale = []
  const watcher = new DependencyWatcher(
    { stale: (keys) => stale.push(...keys) },
    new FolderWatching(nodeWatchSystem, () => {}, maxWatches),
  )
  onTestFinished(() => watcher.clear())
  function dependenciesOf(work) {
    const dependencies = noDependencies()
    work(new Files(recordingDisk(nodeDisk, path, dependencies), path))
    return dependencies
  }
  const reading = (name) => dependenciesOf((files) => files.text(sandbox.path(name)))
  return { sandbox, stale, watcher, reading, dependenciesOf }
}

test('a change makes stale only what rested on it', async () => {
  const { sandbox, stale, watcher, reading } = setUp({ 'a.md': 'old', 'b.md': 'other' })
  // Watches in one process share a queue, which may still hold the making of this folder.
  await setTimeout(20)
  for (const name of ['a.md', 'b.md']) await watcher.adopt(name, reading(name))
  expect(stale).toEqual([])
  sandbox.write({ 'a.md': 'new' })
  await vi.waitFor(() => expect(stale).toEqual(['a.md']), 10_000)
})

test.each([
  ['an edit', 'a.md', (sandbox) => sandbox.write({ 'a.md': 'newer' })],
  ['a deletion', 'a.md', (sandbox) => rmSync(sandbox.path('a.md'))],
  ['a new file', 'x/b.md', (sandbox) => sandbox.write({ 'x/b.md': '' })],
])('%s between the read and the watch is noticed', async (_, name, change) => {
  const { sandbox, stale, watcher, reading } = setUp({ 'a.md': 'old' })
  const dependencies = reading(name)
  change(sandbox)
  await watcher.adopt('work', dependencies)
  expect(stale).toEqual(['work'])
})

test('with no watches left, a second look finds an edit and a new entry, and nothing else', async () => {
  const { sandbox, watcher, reading, dependenciesOf } = setUp({ 'a.md': 'old', 'b.md': 'old', 'rules/c.md': '' }, 0)
  for (const name of ['a.md', 'b.md']) await watcher.adopt(name, reading(name))
  await watcher.adopt(
    'rules',
    dependenciesOf((files) => files.entries(sandbox.path('rules'))),
  )
  sandbox.write({ 'a.md': 'newer', 'rules/d.md': '' })
  const missed = await Promise.all(['a.md', 'b.md', 'rules'].map((key) => watcher.hasMissedChange(key)))
  expect(missed).toEqual([true, false, true])
})
