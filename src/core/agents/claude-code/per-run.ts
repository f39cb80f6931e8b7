import type { Run } from '../../agent-kit/run'

/** Does the work once for each run. */
export function perRun<T extends object>(work: (run: Run) => T): (run: Run) => T {
  const results = new WeakMap<Run, T>()
  return (run) => {
    let result = results.get(run)
    if (!result) results.set(run, (result = work(run)))
    return result
  }
}
