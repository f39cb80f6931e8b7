import { existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { InputError } from '../../core'
import { requireLocks, withLock } from '../platform/lock'
import { retryWhileHeld } from '../platform/while-held'
import { causeOf, codeOf } from '../platform/write-whole'
import { finishForgetting, forgettingNoteOf } from './forget'
import { Damage } from './git/damage'
import { GitStore } from './git/git-store'
import { isRepackDue, repack } from './git/repack'
import { noteOf, settle } from './pending'
import { Seen } from './seen'

const SET_ASIDE = 'history.git.damaged-'
const REPACK_PAUSE_MILLISECONDS = 200

/** `history.git`, and the lock that every writer of it or of a user's file holds. */
export class HistoryStore {
  readonly store: GitStore
  readonly seen: Seen
  /** Settles when the packing that is under way has ended. */
  packing?: Promise<void>
  private queue: Promise<unknown> = Promise.resolve()
  private queued = 0
  private readonly toldDamage = new Set<string | undefined>()

  constructor(
    readonly dataFolder: string,
    readonly tell: (text: string) => void,
  ) {
    this.store = new GitStore(path.join(dataFolder, 'history.git'), (entry) => this.tellDamage(entry))
    this.seen = new Seen(this.store)
  }

  /** Whether more work in this process waits for the lock. */
  get isAwaited(): boolean {
    return this.queued > 1
  }

  /** If the repository as a whole is unusable, it is set aside and `work` runs again on a new one. */
  locked<Result>(work: () => Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      await this.store.open()
      await settle(this.store)
      await finishForgetting(this)
      return work()
    }
    const again = async (error: unknown): Promise<Result> => {
      if (!(error instanceof Damage)) throw error
      await this.setAside(error)
      return attempt()
    }
    this.queued++
    const result = this.queue
      .then(() => withLock(this.store.folder.path, () => attempt().catch(again)))
      .catch((error: unknown) => {
        if (!codeOf(error) && !(error instanceof Damage)) throw error
        throw new InputError(`The history in ${this.dataFolder} cannot be written: ${causeOf(error)}.`)
      })
      .finally(() => this.queued--)
    this.queue = result.then(
      () => void (this.packing ??= this.packWhileDue().finally(() => (this.packing = undefined))),
      () => undefined,
    )
    return result
  }

  /** Call it before reading without the lock. It waits for a change that is being written, or settles a dead writer's work. */
  async ready(): Promise<void> {
    const notes = [noteOf(this.store), forgettingNoteOf(this)]
    if (notes.some((note) => existsSync(note))) await this.locked(() => Promise.resolve())
    await this.store.requireFormat().catch((error: unknown) => {
      if (error instanceof InputError) throw error
    })
  }

  /** The history, and then the copies that were set aside, newest first. */
  async withCopies(): Promise<GitStore[]> {
    const copies = (await fs.readdir(this.dataFolder, { withFileTypes: true }))
      .filter((entry) => entry.isDirectory() && entry.name.startsWith(SET_ASIDE))
      .sort((a, b) => (a.name < b.name ? 1 : -1))
      .map(({ name }) => new GitStore(path.join(this.dataFolder, name)))
    return [this.store, ...copies]
  }

  private async packWhileDue(): Promise<void> {
    try {
      while (isRepackDue(this.store) && (await repack(this.store, (work) => this.locked(work)))) {
        // A command ends here, and leaves the next round to the next one.
        await setTimeout(REPACK_PAUSE_MILLISECONDS, undefined, { ref: false })
      }
    } catch {
      // Nothing is lost, and it is tried again after the next write. A fault that lasts is reported by that write.
    }
  }

  private tellDamage(entry: string | undefined): void {
    if (this.toldDamage.has(entry)) return
    this.toldDamage.add(entry)
    this.tell(
      entry === undefined
        ? 'Part of the list of changes is damaged, so a change may be missing from it. Every file still has its versions.'
        : `Part of the history of ${entry} is damaged, so one of its versions may be missing. The others are kept.`,
    )
  }

  private async setAside(damage: Damage): Promise<void> {
    const aside = path.join(this.dataFolder, SET_ASIDE + new Date().toISOString().replaceAll(':', '-'))
    requireLocks()
    await retryWhileHeld(() => fs.rename(this.store.folder.path, aside))
    this.tell(`The history was damaged (${damage.message}). It is kept as ${aside}, and Foreword starts a new one.`)
  }
}
