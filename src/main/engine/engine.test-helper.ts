import { onTestFinished, vi } from 'vitest'
import { runJob } from '../features/jobs'
import { NO_CALLER } from '../platform/caller'
import { createEngine } from './engine'

/** An engine over a sandbox's files, with its jobs on this thread. `call` takes a call's name and input. */
export function engineOn(sandbox, agents, { run = runJob, watchSystem } = {}) {
  const events = []
  const host = { home: sandbox.home, env: sandbox.env, platform: process.platform }
  const engine = createEngine(
    { host, agents, dataFolder: sandbox.path('data') },
    (event) => events.push(event),
    run,
    watchSystem,
  )
  onTestFinished(() => engine.stop())
  const call = async (name, input = null, caller = NO_CALLER) => engine[name](input, caller)

  /** The dashboard, once nothing waits to be indexed. */
  function indexed() {
    const settled = async () => {
      const dashboard = await call('projects.dashboard')
      if (dashboard.pending > 0) throw new Error('Projects are still being indexed.')
      return dashboard
    }
    return vi.waitFor(settled, { timeout: 30_000, interval: 2 })
  }
  const add = (...folders) => call('projects.add', { folders }).then(indexed)
  const findings = async (input) =>
    (await call('findings.list', { perGroup: 1000, ...input })).flatMap((group) => group.findings)
  const apply = (review) => call('changes.apply', { id: review.id, confirmed: review.confirm })
  return { engine, host, events, call, indexed, add, findings, apply }
}
