import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { IndexQueue } from './index-queue'

function setUp() {
  const [begun, ends, settled] = [[], new Map(), vi.fn()]
  const work = (key) => new Promise((resolve) => (begun.push(key), ends.set(key, resolve)))
  const queue = new IndexQueue({ work, settled })
  queue.start()
  return { queue, begun, settled, finish: (key) => (ends.get(key)(), setImmediate()) }
}

test('a change is worked on at once, beside a long job and ahead of those that wait', async () => {
  const { queue, begun, finish } = setUp()
  queue.add(['huge', 'a', 'b'], 'stale')
  queue.add(['b'], 'changed')
  expect(begun).toEqual(['huge', 'b'])
  await finish('b')
  await finish('huge')
  expect(begun).toEqual(['huge', 'b', 'a'])
  expect(queue.size).toBe(1)
})

test('changes during the work on a project make one more job, after it', async () => {
  const { queue, begun, settled, finish } = setUp()
  for (let change = 0; change < 3; change++) queue.add(['a'], 'changed')
  expect(begun).toEqual(['a'])
  await finish('a')
  expect(settled).not.toHaveBeenCalled()
  await finish('a')
  expect(begun).toEqual(['a', 'a'])
  expect(settled).toHaveBeenCalledOnce()
})
