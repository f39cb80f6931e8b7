import { existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { InputError } from '../../core'
import { withLock } from '../platform/lock'
import { causeOf, codeOf } from '../platform/write-whole'
import { Damage, GitStore } from './git-store'
import { noteOf, settle } from './pending'
import { Seen } from './seen'

const SET_ASIDE = 'history.git.damaged-'

/** `history.git`, and the lock that every writer of it or of a user's file holds. */
export class HistoryStore {
  readonly store: GitStore
  readonly seen: Seen
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly dataFolder: string,
    private readonly tell: (text: string) => void,
  ) {
    this.store = new GitStore(path.join(dataFolder, 'history.git'))
    this.seen = new Seen(this.store)
  }

  /** If `work` meets damage, the history is set aside and `work` runs again on a new one. */
  locked<Result>(work: () => Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      await this.store.open()
      await settle(this.store)
      return work()
    }
    const again = async (error: unknown): Promise<Result> => {
      if (!(error instanceof Damage)) throw error
      await this.setAside(error)
      return attempt()
    }
    const result = this.queue
      .then(() => withLock(this.store.folder, () => attempt().catch(again)))
      .catch((error: unknown) => {
        if (!codeOf(error) && !(error instanceof Damage)) throw error
        throw new InputError(`The history in ${this.dataFolder} cannot be written: ${causeOf(error)}.`)
      })
    this.queue = result.catch(() => undefined)
    return result
  }

  /** Call it before reading without the lock. It waits for a change that is being written, or settles a dead one. */
  async ready(): Promise<void> {
    if (existsSync(noteOf(this.store))) await this.locked(() => Promise.resolve())
    await this.store.requireFormat().catch((error: unknown) => {
      if (error instanceof InputError) throw error
    })
  }

  /** As much of a walk as can be read. Reading never sets a history aside, since the rest may be sound. */
  async *readable<Item>(walk: AsyncIterable<Item>): AsyncGenerator<Item> {
    try {
      yield* walk
    } catch (error) {
      if (!(error instanceof Damage)) throw error
      this.tell(`The history is damaged (${error.message}), so older versions may be missing.`)
    }
  }

  /** Newest first. */
  async setAsideCopies(): Promise<GitStore[]> {
    return (await fs.readdir(this.dataFolder, { withFileTypes: true }))
      .filter((entry) => entry.isDirectory() && entry.name.startsWith(SET_ASIDE))
      .sort((a, b) => (a.name < b.name ? 1 : -1))
      .map(({ name }) => new GitStore(path.join(this.dataFolder, name)))
  }

  private async setAside(damage: Damage): Promise<void> {
    const aside = path.join(this.dataFolder, SET_ASIDE + new Date().toISOString().replaceAll(':', '-'))
    await fs.rename(this.store.folder, aside)
    this.tell(`The history was damaged (${damage.message}). It is kept as ${aside}, and Foreword starts a new one.`)
  }
}
