// One thread's share of the projects that `check` is given.
import { check, runTask, type CheckRequest, type CheckResult } from '../../core'
import { machine, trimCache } from './context'

export interface Queue {
  requests: readonly CheckRequest[]
  /** In shared memory: how many of them some thread has taken. */
  taken: Int32Array
}

/** Takes requests until none is left, and gives each result with its request's position. */
export function checkShare({ requests, taken }: Queue): [position: number, result: CheckResult][] {
  const results: [number, CheckResult][] = []
  for (;;) {
    const position = Atomics.add(taken, 0, 1)
    const request = requests[position]
    if (!request) return results
    trimCache()
    results.push([position, runTask(check(machine, request))])
  }
}
