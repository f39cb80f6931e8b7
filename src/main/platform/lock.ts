import { mkdir } from 'node:fs/promises'
import path from 'node:path'
import lockfile from 'proper-lockfile'

// A dead writer's lock is taken over after five seconds. The retries outlast that, and a queue of live writers.
const OPTIONS = { realpath: false, stale: 5000 }
const RETRIES = { retries: 600, minTimeout: 2, maxTimeout: 50, factor: 1.5, randomize: true }

/** Runs `work` while no other Foreword process does so for the same path. */
export async function withLock<Result>(at: string, work: () => Promise<Result>): Promise<Result> {
  await mkdir(path.dirname(at), { recursive: true, mode: 0o700 })
  // The library would also retry on a disk that is full or read-only, for half a minute.
  const release = await lockfile.lock(at, OPTIONS).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error
    return lockfile.lock(at, { ...OPTIONS, retries: RETRIES })
  })
  return work().finally(release)
}
