import {
  code,
  InputError,
  spelledPath,
  withoutPrivateValues,
  withPrivateValuesOf,
  withSettingUndone,
  type Change,
  type Write,
} from '../../core'
import { explainDamage } from '../history/history'
import type { HistoryStore } from '../history/history-store'
import { walkJournal, type StoredEntry } from '../history/journal'
import { contentsOf, holds, type VersionRecord } from '../history/versions'
import { contentsNow, freshFiles } from '../platform/entries'
import { Refusal } from '../platform/refusal'

/** The entry with that id, or else Foreword's last change that is neither undone nor an undo. */
export async function findEntry(historyStore: HistoryStore, id?: string): Promise<StoredEntry | undefined> {
  for await (const entry of walkJournal(historyStore.store)) {
    if (id === undefined ? entry.data.kind === 'saved' && !entry.isUndone && !entry.data.undoes : entry.id === id)
      return entry
  }
}

export async function planUndo(historyStore: HistoryStore, id?: string): Promise<Change> {
  const { store } = historyStore
  const entry = await findEntry(historyStore, id)
  if (!entry)
    throw id === undefined
      ? new Refusal('There is no change to undo.')
      : new InputError(`There is no change ${code(id)}.`)
  const { kind, summary, versions } = entry.data
  if (kind !== 'saved') throw new Refusal('Foreword did not make that change. Restore an earlier version instead.')
  if (entry.isUndone) throw new Refusal(`“${summary}” has been undone already.`)

  const files = freshFiles()
  const writes: Write[] = []
  const written = new Set(versions.map((version) => version.path))
  for (const { version, previous, path: stored, via, wasExecutable } of [...versions].reverse()) {
    // The first release stored paths as they were typed. A rename that changed only the letter case has both.
    const spelled = spelledPath(files, stored)
    const path = written.has(spelled) ? stored : spelled
    const refusal = (why: string): Refusal => new Refusal(`“${summary}” cannot be undone, because ${why}.`)
    if (!(await store.has(version))) throw refusal(`the history of ${path} has been forgotten`)
    const before = contentsNow(files, path)
    const made = await store.readCommit<VersionRecord>(version)
    const { settings } = made.data
    const earlier = previous ? await store.readCommit<VersionRecord>(previous) : undefined
    const kept = await contentsOf(store, earlier).catch((error: unknown) => explainDamage(error, path))
    const old = withoutPrivateValues(kept, settings)
    const whole = before && holds(made, before) && withPrivateValuesOf(before, old, settings)
    if (before && whole) {
      const after = whole.kind === 'file' && before.kind === 'file' ? { ...whole, isExecutable: wasExecutable } : whole
      writes.push({ path, via, before, after, settings })
    } else {
      // Agents rewrite their own settings all the time, so there only the keys of this change count.
      const after = before && withSettingUndone(path, old, await contentsOf(store, made), before)
      if (!before || !after) throw refusal(`${path} has changed since`)
      writes.push({ path, via, before, after, settings })
    }
  }
  return { summary: `Undo “${summary}”`, writes, undoes: entry.id }
}
