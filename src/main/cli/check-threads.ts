import { availableParallelism } from 'node:os'
import type { CheckRequest, CheckResult } from '../../core'
import { WorkerLink } from '../engine/worker-link'
import { checkShare } from './check-share'
import spawnWorker from './check-worker?nodeWorker'

// A thread takes as long to start as several projects take to check, and has a cache of its own.
const PROJECTS_PER_THREAD = 8
const MAX_THREADS = 4

/** The results, in the order of the requests. Many are shared out among the processor's cores. */
export async function checkEach(requests: readonly CheckRequest[]): Promise<CheckResult[]> {
  const queue = { requests, taken: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) }
  const threads = Math.min(availableParallelism(), MAX_THREADS, Math.floor(requests.length / PROJECTS_PER_THREAD))
  const helpers = Array.from(
    { length: Math.max(0, threads - 1) },
    () => new WorkerLink<{ checkShare: typeof checkShare }>(() => spawnWorker({})),
  )
  try {
    const theirs = helpers.map((helper) => helper.call('checkShare', queue))
    const shares = await Promise.all([...theirs, Promise.resolve(queue).then(checkShare)])
    return shares
      .flat()
      .sort(([a], [b]) => a - b)
      .map(([, result]) => result)
  } finally {
    await Promise.all(helpers.map((helper) => helper.stop()))
  }
}
