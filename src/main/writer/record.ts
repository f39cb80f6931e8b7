import { ABSENT, isSame, withoutPrivateValues, type Change, type Write } from '../../core'
import type { Version } from '../../shared/history'
import { breathe } from '../history/breathe'
import { Batch } from '../history/git/batch'
import type { HistoryStore } from '../history/history-store'
import { addEntry, journalHead, journalNoticed, type JournalVersion } from '../history/journal'
import { lineCounts } from '../history/line-counts'
import { movesIn, type Step } from '../history/moves'
import { notice, type BranchLookup } from '../history/notice'
import {
  addVersion,
  blobIdOf,
  contentsOrAbsent,
  lastVersion,
  timeAfter,
  versionOf,
  type StoredVersion,
} from '../history/versions'
import { statOf } from '../platform/entries'
import { Refusal } from '../platform/refusal'
import { withExecutable, type CheckedWrite } from './checked-writes'

interface Recording extends Step {
  write: CheckedWrite
  last?: StoredVersion
}

/** Puts into history what the writes are about to replace, where it is not there yet. */
export async function recordBefore(
  historyStore: HistoryStore,
  branches: BranchLookup,
  writes: readonly Write[],
): Promise<void> {
  const firsts = new Map([...writes].reverse().map((write) => [write.path, write]))
  const { store, seen } = historyStore
  const batch = new Batch()
  const noticed: Version[] = []
  const states = new Map<string, { branch?: string }>()
  await seen.refresh()
  for (const [entry, { before, settings }] of firsts) {
    await breathe()
    const keptAs = settings ? undefined : (await lastVersion(store, entry))?.data.settings
    if (!isSame(before, withoutPrivateValues(before, keptAs)))
      throw new Refusal(`${entry} holds hooks, MCP servers or keys, which history does not keep. Change it by hand.`)
    const version = await notice(historyStore, batch, branches, entry, before, statOf(branches.files, entry), settings)
    if (version) noticed.push(version)
    states.set(entry, { branch: branches.checkoutOf(entry)?.branch })
  }
  await journalNoticed(store, batch, noticed)
  await store.write(batch)
  await seen.note(states)
}

/** A file that is moved, or comes back after a deletion, gets the mode that it had: it may have been private. */
export async function withModes({ store }: HistoryStore, steps: readonly CheckedWrite[]): Promise<CheckedWrite[]> {
  const removed = steps.filter(({ before, after }) => before.kind === 'file' && after.kind !== 'file')
  const removedModes = new Map(removed.reverse().map(({ before, oldMode }) => [blobIdOf(before), oldMode]))
  const result: CheckedWrite[] = []
  for (const step of steps) {
    await breathe()
    const { after } = step
    if (after.kind !== 'file' || step.mode !== undefined) result.push(step)
    else {
      const had = removedModes.get(blobIdOf(after)) ?? (await lastVersion(store, step.path))?.data.mode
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
  const recordings: Recording[] = []
  for (const write of new Map(steps.map((step) => [step.path, step])).values()) {
    await breathe()
    const last = await lastVersion(store, write.path)
    const before = last?.data.state === 'file' ? last.data.blob : undefined
    const after = write.after.kind === 'file' ? blobIdOf(write.after) : undefined
    recordings.push({ path: write.path, before, after, write, last })
  }
  const moves = await movesIn(recordings)
  if (moves.size === 0) addEditedMove(moves, recordings)

  const batch = new Batch()
  const versions: JournalVersion[] = []
  const now = Date.now()
  for (const recording of recordings) {
    await breathe()
    const { write, last } = recording
    const { path, via, after, mode, oldMode, settings } = write
    const isMade = after.kind === 'file' && !recording.before
    const origin = isMade ? moves.get(recording) : undefined
    const movedFrom = origin ? { path: origin.path, until: timeAfter(origin.last, now) } : isMade ? null : undefined
    const before = await contentsOrAbsent(store, (origin ?? recording).last)
    const about = { path, kind: 'saved' as const, summary, mode: mode ?? oldMode, movedFrom, settings }
    const version = versionOf(addVersion(batch, last, { before, after }, about, now))
    const isFlipped = mode !== undefined && oldMode !== undefined && mode !== oldMode
    versions.push({ ...version, via, wasExecutable: isFlipped ? Boolean(oldMode & 0o100) : undefined })
  }
  const record = { time: new Date().toISOString(), kind: 'saved' as const, summary, versions, undoes, madeFolders }
  const id = addEntry(batch, record, await journalHead(store))
  await store.write(batch)
  return { id, versions }
}

/** A move may change a few lines, such as imports. It is one if one file goes and one comes, with mostly the same lines. */
function addEditedMove(moves: Map<Recording, Recording>, recordings: readonly Recording[]): void {
  const [gone, ...moreGone] = recordings.filter(({ before, after }) => before && !after)
  const [made, ...moreMade] = recordings.filter(({ before, after }) => after && !before)
  if (!gone || !made || moreGone.length + moreMade.length > 0) return
  const lines = lineCounts(gone.write.before, ABSENT).removed
  if (lineCounts(gone.write.before, made.write.after).removed <= lines / 2) moves.set(made, gone)
}
