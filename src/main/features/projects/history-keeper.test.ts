import { expect, test, vi } from 'vitest'
import { historyKeeper } from './history-keeper'

test('projects that wait are recorded together, and one that has changed goes first', async () => {
  const batches = []
  async function observeMany(projects) {
    batches.push(projects.map(({ within }) => within))
    return []
  }
  const inspected = historyKeeper({}, { observeMany })
  for (const key of ['/a', '/b', '/c', '/changed'])
    inspected(key, { state: 'ready', files: [{ path: `${key}/AGENTS.md` }] }, key === '/changed')
  inspected('/away', { state: 'missing', files: [] }, false)
  await vi.waitFor(() => expect(batches).toEqual([['/a'], ['/changed'], ['/b', '/c']]))
})
