import type { Run } from './run'

/** Works something out once for each `Run`. */
export function perRun<T>(work: (run: Run) => T): (run: Run) => T {
  const results = new WeakMap<Run, { value: T }>()
  return (run) => {
    let result = results.get(run)
    if (!result) results.set(run, (result = { value: work(run) }))
    return result.value
  }
}
