import { isSame, type Change, type Write } from '../../core'
import type { Version } from '../../shared/history'
import type { HistoryStore } from '../history/history-store'
import { journalHead, journalNoticed, writeEntry, type JournalVersion } from '../history/journal'
import { notice, type BranchLookup } from '../history/notice'
import { lastVersion, writeVersion } from '../history/versions'
import { withExecutable, type CheckedWrite } from './checked-writes'

/** Puts into history what the writes are about to replace, where it is not there yet. */
export async function recordBefore(
  historyStore: HistoryStore,
  branches: BranchLookup,
  writes: readonly Write[],
): Promise<void> {
  const firsts = new Map([...writes].reverse().map((write) => [write.path, write.before]))
  const noticed: Version[] = []
  for (const [entry, before] of firsts) {
    const version = await notice(historyStore, branches, entry, before)
    if (version) noticed.push(version)
  }
  await historyStore.seen.note(
    new Map([...firsts.keys()].map((entry) => [entry, { branch: branches.checkoutOf(entry)?.branch }])),
  )
  await journalNoticed(historyStore.store, noticed)
}

/** A file that is moved, or comes back after a deletion, gets the mode that it had: it may have been private. */
export async function withModes({ store }: HistoryStore, steps: readonly CheckedWrite[]): Promise<CheckedWrite[]> {
  const removed = steps.filter(({ before, after }) => before.kind === 'file' && after.kind !== 'file')
  const result: CheckedWrite[] = []
  for (const step of steps) {
    const { after } = step
    if (after.kind !== 'file' || step.mode !== undefined) result.push(step)
    else {
      const had =
        removed.find(({ before }) => isSame(before, after))?.oldMode ?? (await lastVersion(store, step.path))?.data.mode
      const mode = had === undefined ? (after.isExecutable ? 0o755 : undefined) : had | 0o200
      result.push({ ...step, mode: withExecutable(mode, after.isExecutable) })
    }
  }
  return result
}

/** Stores a version for each file and the journal's entry. No ref leads to them yet. */
export async function storeAfter(
  { store }: HistoryStore,
  { summary, undoes }: Change,
  steps: readonly CheckedWrite[],
  madeFolders: string[],
): Promise<{ id: string; versions: JournalVersion[] }> {
  const versions: JournalVersion[] = []
  for (const { path, via, after, mode, oldMode } of new Map(steps.map((step) => [step.path, step])).values()) {
    const about = { path, kind: 'saved' as const, summary, mode: mode ?? oldMode }
    const version = await writeVersion(store, await lastVersion(store, path), after, about)
    const isFlipped = mode !== undefined && oldMode !== undefined && mode !== oldMode
    versions.push({ ...version, via, wasExecutable: isFlipped ? Boolean(oldMode & 0o100) : undefined })
  }
  const record = { time: new Date().toISOString(), kind: 'saved' as const, summary, versions, undoes, madeFolders }
  return { id: await writeEntry(store, record, await journalHead(store)), versions }
}
