import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { historyKeeper } from './history-keeper'

test('projects that wait are recorded together, and one that has changed goes first', async () => {
  const batches = []
  async function observeMany(projects) {
    batches.push(projects.map(({ within }) => within))
    return []
  }
  const { inspected } = historyKeeper({}, { observeMany })
  for (const key of ['/a', '/b', '/c', '/changed'])
    inspected(key, { state: 'ready', files: [{ path: `${key}/AGENTS.md` }] }, key === '/changed')
  inspected('/away', { state: 'missing', files: [] }, false)
  await vi.waitFor(() => expect(batches).toEqual([['/a'], ['/changed'], ['/b', '/c']]))
})

test('stopping waits for the batch under way, and begins no other', async () => {
  let finish
  const observeMany = vi.fn(() => new Promise((resolve) => (finish = resolve)))
  const { inspected, stop } = historyKeeper({}, { observeMany })
  for (const key of ['/a', '/b']) inspected(key, { state: 'ready', files: [] }, false)
  const stopping = stop()
  expect(await Promise.race([stopping, setImmediate('waiting')])).toBe('waiting')
  finish([])
  await stopping
  expect(observeMany).toHaveBeenCalledOnce()
})
