import { expect, onTestFinished, test, vi } from 'vitest'
import { LiveDisk } from '../../platform/live-disk'
import { sandboxWith } from '../../sandbox.test-helper'
import { LongSearches } from './long-searches'

test('work that meets a long search gets its whole result, and starts over only the first time', async () => {
  const sandbox = sandboxWith({ 'tree/a/one.md': '', 'tree/b/two.md': '' })
  // By this clock every folder takes a second.
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000))
  const live = new LiveDisk({ stale() {}, outOfWatches() {} })
  onTestFinished(() => (clock.mockRestore(), live.close()))
  const searches = new LongSearches(live, 'key')
  const everything = { enters: () => true, wants: () => true }
  let starts = 0
  function* work(disk) {
    yield void starts++
    return disk.search(sandbox.path('tree'), everything).found.map((names) => names.join('/'))
  }

  expect(await searches.run(work)).toEqual(['a/one.md', 'b/two.md'])
  expect(starts).toBe(2)
  sandbox.write({ 'tree/c/three.md': '' })
  live.forget([sandbox.path('tree/c')])
  expect(await searches.run(work)).toEqual(['a/one.md', 'b/two.md', 'c/three.md'])
  expect(starts).toBe(3)
})
