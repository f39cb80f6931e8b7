import { isUtf8 } from 'node:buffer'
import { code, isSame, list, type Change } from '../../core'
import { explainDamage, type History } from '../history/history'
import { BranchLookup } from '../history/notice'
import { begin, finish, settle } from '../history/pending'
import { freshFiles } from '../platform/entries'
import type { Host } from '../platform/host'
import { Refusal } from '../platform/refusal'
import { checkedWrites, missingFolders, obstaclesTo } from './checked-writes'
import { Permission } from './permission'
import { recordBefore, storeAfter, withModes } from './record'
import { planRestore } from './restore'
import { findEntry, planUndo } from './undo'
import { tidyFolders, writeFiles } from './write-files'

export interface WriteCheck {
  /** The real files outside the project that the user must agree to. */
  confirm: string[]
  warnings: string[]
  /** Why some of the files cannot be written as things stand. */
  unwritable: string[]
}

/** The one way to write a user's files. */
export class Writer {
  readonly permission: Permission

  constructor(
    private readonly history: History,
    dataFolder: string,
    host: () => Host,
    tell: (text: string) => void,
  ) {
    this.permission = new Permission(dataFolder, host, tell)
  }

  /** Throws a `Refusal` for a change that is never allowed. */
  async check({ writes }: Change): Promise<WriteCheck> {
    const confirm = await this.permission.check(writes)
    const warnings = writes
      .filter(
        ({ before, after }) =>
          before.kind === 'file' && after.kind === 'file' && !isUtf8(before.bytes) && !isSame(before, after),
      )
      .map((write) => `${code(write.path)} holds text that is not UTF-8. It is replaced, and history keeps its bytes.`)
    return { confirm, warnings, unwritable: obstaclesTo(freshFiles(), writes) }
  }

  /** Makes all of a change or none of it. Returns the id of its journal entry, or undefined if nothing differed. */
  apply(change: Change, confirmed: readonly string[] = []): Promise<string | undefined> {
    return this.applyInTurn(() => Promise.resolve({ change, confirmed }))
  }

  /** The same for a change that is planned under the lock, so that no other Foreword process can make it stale. */
  applyInTurn(plan: () => Promise<{ change: Change; confirmed: readonly string[] }>): Promise<string | undefined> {
    // The work runs again after a damaged history is set aside, when the plan could no longer be made from it.
    let planned: ReturnType<typeof plan> | undefined
    return this.history.historyStore.locked(async () => {
      const { change, confirmed } = await (planned ??= plan())
      const targets = await this.permission.check(change.writes)
      const unconfirmed = targets.filter((target) => !confirmed.includes(target))
      if (unconfirmed.length > 0)
        throw new Refusal(`Writing ${list(unconfirmed)}, outside the project, needs your confirmation.`)
      await this.permission.confirmed.add(targets)
      return this.write(change)
    })
  }

  planRestore(at: string, id: string): Promise<Change> {
    return planRestore(this.history, at, id)
  }

  /** Of that journal entry, or of Foreword's last change that has not been undone. Refuses if a file has moved on. */
  async planUndo(id?: string): Promise<Change> {
    await this.history.historyStore.ready()
    return planUndo(this.history.historyStore, id).catch(explainDamage)
  }

  private async write(change: Change): Promise<string | undefined> {
    const { historyStore } = this.history
    const files = freshFiles()
    const planned = checkedWrites(files, change.writes)
    await recordBefore(historyStore, new BranchLookup(files), change.writes)
    if (planned.length === 0) return undefined

    const steps = await withModes(historyStore, planned)
    const madeFolders = missingFolders(files, steps)
    const undone = change.undoes === undefined ? undefined : await findEntry(historyStore, change.undoes)
    const { id, versions } = await storeAfter(historyStore, change, steps, madeFolders)
    try {
      await writeFiles(steps, await begin(historyStore.store, id, versions), madeFolders)
    } catch (error) {
      // If this fails too, the next holder of the lock does it.
      await settle(historyStore.store).catch(() => undefined)
      throw error
    }
    await tidyFolders(steps, undone?.data.madeFolders ?? [])
    await finish(historyStore.store)
    return id
  }
}
