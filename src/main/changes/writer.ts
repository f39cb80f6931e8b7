import { isUtf8 } from 'node:buffer'
import path from 'node:path'
import { isSame, replacing, type Change } from '../../core/changes/change'
import { code, list } from '../../core/text/words'
import { freshFiles } from '../history/entries'
import { explainDamage, type History } from '../history/history'
import { Glance } from '../history/notice'
import { begin, finish, settle } from '../history/pending'
import type { Host } from '../host'
import { Permission } from './permission'
import { recordBefore, storeAfter, withModes } from './record'
import { Refusal } from './refusal'
import { missingFolders, stepsOf } from './steps'
import { findEntry, planUndo } from './undo'
import { tidyFolders, writeSteps } from './write-steps'

/** The one way to write a user's files. */
export class Writer {
  private readonly permission: Permission

  constructor(
    private readonly history: History,
    dataFolder: string,
    host: () => Host,
    tell: (text: string) => void,
  ) {
    this.permission = new Permission(dataFolder, host, tell)
  }

  /** Throws a `Refusal` for a change that is never allowed. `confirm` lists the real files that the user must agree to. */
  async check({ writes }: Change): Promise<{ confirm: string[]; warnings: string[] }> {
    const confirm = await this.permission.check(writes)
    const warnings = writes
      .filter(
        ({ before, after }) =>
          before.kind === 'file' && after.kind === 'file' && !isUtf8(before.bytes) && !isSame(before, after),
      )
      .map((write) => `${code(write.path)} holds text that is not UTF-8. It is replaced, and history keeps its bytes.`)
    return { confirm, warnings }
  }

  /** Makes all of a change or none of it. Returns the id of its journal entry, or undefined if nothing differed. */
  apply(change: Change, confirmed: readonly string[] = []): Promise<string | undefined> {
    return this.applyInTurn(() => Promise.resolve({ change, confirmed }))
  }

  /** The same for a change that is planned under the lock, so that no other Foreword process can make it stale. */
  applyInTurn(plan: () => Promise<{ change: Change; confirmed: readonly string[] }>): Promise<string | undefined> {
    // The work runs again after a damaged history is set aside, when the plan could no longer be made from it.
    let planned: ReturnType<typeof plan> | undefined
    return this.history.vault.locked(async () => {
      const { change, confirmed } = await (planned ??= plan())
      const targets = await this.permission.check(change.writes)
      const unconfirmed = targets.filter((target) => !confirmed.includes(target))
      if (unconfirmed.length > 0)
        throw new Refusal(`Writing ${list(unconfirmed)}, outside the project, needs your confirmation.`)
      await this.permission.remember(targets)
      return this.write(change)
    })
  }

  async planRestore(at: string, id: string): Promise<Change> {
    const { version, contents } = await this.history.read(at, id)
    const write = replacing(freshFiles(), version.path, contents)
    const keepsMode = write.before.kind === 'file' && contents.kind === 'file'
    const after = keepsMode ? { ...contents, isExecutable: undefined } : contents
    return {
      summary: `Restore ${code(path.basename(at))} to version ${code(version.version.slice(0, 8))}`,
      writes: [{ ...write, via: write.path === at ? undefined : at, after }],
    }
  }

  /** Of that journal entry, or of Foreword's last change that has not been undone. Refuses if a file has moved on. */
  async planUndo(id?: string): Promise<Change> {
    await this.history.vault.ready()
    return planUndo(this.history.vault, id).catch(explainDamage)
  }

  private async write(change: Change): Promise<string | undefined> {
    const { vault } = this.history
    const files = freshFiles()
    const planned = stepsOf(files, change.writes)
    await recordBefore(vault, new Glance(files), change.writes)
    if (planned.length === 0) return undefined

    const steps = await withModes(vault, planned)
    const madeFolders = missingFolders(files, steps)
    const undone = change.undoes === undefined ? undefined : await findEntry(vault, change.undoes)
    const { id, versions } = await storeAfter(vault, change, steps, madeFolders)
    try {
      await writeSteps(steps, await begin(vault.store, id, versions), madeFolders)
    } catch (error) {
      // If this fails too, the next holder of the lock does it.
      await settle(vault.store).catch(() => undefined)
      throw error
    }
    await tidyFolders(steps, undone?.data.madeFolders ?? [])
    await finish(vault.store)
    return id
  }
}
