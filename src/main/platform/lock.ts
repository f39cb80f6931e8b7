// A lock is an empty folder whose time its holder keeps fresh, which every released Foreword respects. Not
// proper-lockfile: that catches Ctrl-C, which then waits for all synchronous work, and it crashes when a lock is lost.
import fs from 'node:fs'
import { hostname } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { retryWhileHeld } from './while-held'

const REFRESH_MILLISECONDS = 1000
const STALE_MILLISECONDS = 5000
// It outlasts a stale lock, and a queue of live writers.
const PATIENCE_MILLISECONDS = 30_000
const MAX_RETRY_MILLISECONDS = 25

const held = new Set<Lock>()

/** Runs `work` while no other Foreword process does so for the same path. */
export async function withLock<Result>(at: string, work: () => Promise<Result>): Promise<Result> {
  fs.mkdirSync(path.dirname(at), { recursive: true, mode: 0o700 })
  const lock = new Lock(`${at}.lock`)
  await lock.take()
  held.add(lock)
  const timer = setInterval(() => attempt(() => lock.keep()), REFRESH_MILLISECONDS).unref()
  try {
    return await work()
  } finally {
    clearInterval(timer)
    held.delete(lock)
    lock.release()
  }
}

/** False if a lock was taken over while this process was suspended. */
export function hasLocks(): boolean {
  return [...held].every((lock) => lock.keep())
}

/** Call it just before a write. */
export function requireLocks(): void {
  if (!hasLocks()) throw Object.assign(new Error('A lock was taken over.'), { code: 'ELOCKLOST' })
}

class Lock {
  /** The time that this holder last gave the folder. Any other time means another holder. */
  private time = NaN
  /** Says who gave the folder its time, so that nobody waits for a process that has ended. */
  private readonly ownerFile: string

  constructor(private readonly folder: string) {
    this.ownerFile = `${folder}-owner`
  }

  async take(): Promise<void> {
    let watched = { time: NaN, since: 0 }
    // Windows denies access to a folder that its holder is just removing.
    for (let waited = 0, pause = 2; !(await retryWhileHeld(() => this.tryToMake())); waited += pause) {
      const time = await retryWhileHeld(() => this.folderTime())
      if (time === undefined) continue
      if (time !== watched.time) watched = { time, since: performance.now() }
      // A time in the future has no age, so it is watched instead.
      const age = Math.max(Date.now() - time, performance.now() - watched.since)
      if (waited > PATIENCE_MILLISECONDS) throw Object.assign(new Error('The lock is held.'), { code: 'ELOCKED' })
      const isAbandoned = age > STALE_MILLISECONDS || this.hasOwnerEnded(time)
      if (isAbandoned && this.folderTime() === time) fs.rmSync(this.folder, { recursive: true, force: true })
      else await setTimeout((pause = Math.min(pause * (1 + Math.random()), MAX_RETRY_MILLISECONDS)))
    }
    this.refresh()
  }

  /** Says whether the lock is still this holder's, and if so keeps it fresh. */
  keep(): boolean {
    if (this.folderTime() !== this.time) return false
    if (Math.abs(Date.now() - this.time) > REFRESH_MILLISECONDS / 2) this.refresh()
    return true
  }

  /** The work is done, so a failure here is not its failure. The lock would go stale. */
  release(): void {
    if (attempt(() => this.folderTime()) !== this.time) return
    attempt(() => fs.unlinkSync(this.ownerFile))
    attempt(() => fs.rmdirSync(this.folder))
  }

  private tryToMake(): boolean {
    try {
      fs.mkdirSync(this.folder)
      return true
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
      return false
    }
  }

  private refresh(): void {
    // The fraction tells apart two holders of one millisecond.
    const seconds = (Date.now() + Math.random()) / 1000
    fs.utimesSync(this.folder, seconds, seconds)
    this.time = this.folderTime() ?? NaN
    const owner = JSON.stringify({ pid: process.pid, machine: machineName(), time: this.time })
    attempt(() => fs.writeFileSync(this.ownerFile, owner, { mode: 0o600 }))
  }

  private folderTime(): number | undefined {
    return fs.lstatSync(this.folder, { throwIfNoEntry: false })?.mtimeMs
  }

  private hasOwnerEnded(time: number): boolean {
    try {
      const owner = JSON.parse(fs.readFileSync(this.ownerFile, 'utf8')) as Record<string, unknown>
      // Signal 0 only asks whether the process is there.
      if (owner.time === time && owner.machine === machineName()) process.kill(Number(owner.pid), 0)
      return false
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ESRCH'
    }
  }
}

/** A process id means nothing on another machine, or in another container, that shares the folder. */
function machineName(): string {
  return `${hostname()} ${attempt(() => fs.readlinkSync('/proc/self/ns/pid')) ?? process.platform}`
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
