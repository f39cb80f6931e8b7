// One ref for each entry, and one commit on it for each version.
import path from 'node:path'
import { ABSENT, withoutPrivateValues, type Contents, type SettingsFormat } from '../../core'
import type { Version } from '../../shared/history'
import type { Batch } from './git/batch'
import type { Commit } from './git/commit'
import { unlessDamage } from './git/damage'
import type { GitStore } from './git/git-store'
import { idOf } from './git/object'
import { bytesOf, lineCounts } from './line-counts'

/** Where a file was before Foreword moved it. Versions at that path from `until` on are not this file's. */
export interface FormerName {
  path: string
  until: string
}

export interface VersionRecord extends Omit<Version, 'version' | 'previous' | 'formerPath'> {
  blob?: string
  /** The permission bits that the file last had, kept through a deletion. */
  mode?: number
  /** Of a file that a change made. It is null for a new file, and missing in what the first release wrote. */
  movedFrom?: FormerName | null
  /** Of an agent's settings file, which is stored without its private values. */
  settings?: SettingsFormat
}

export type StoredVersion = Commit<VersionRecord>

export function blobIdOf(contents: Contents): string | undefined {
  return contents.kind === 'absent' ? undefined : idOf({ type: 'blob', body: bytesOf(contents) })
}

export function holds(stored: StoredVersion | undefined, contents: Contents): boolean {
  const kept = withoutPrivateValues(contents, stored?.data.settings)
  return (stored?.data.state ?? 'absent') === contents.kind && stored?.data.blob === blobIdOf(kept)
}

export function lastVersion(store: GitStore, entry: string): Promise<StoredVersion | undefined> {
  return store.last(entry)
}

export async function contentsOf(store: GitStore, stored: StoredVersion | undefined): Promise<Contents> {
  if (!stored?.data.blob) return ABSENT
  const { state, blob, mode = 0 } = stored.data
  const bytes = await store.readBlob(blob)
  if (state === 'link') return { kind: 'link', target: Buffer.from(bytes).toString() }
  return mode & 0o100 ? { kind: 'file', bytes, isExecutable: true } : { kind: 'file', bytes }
}

export function versionOf({ id, parent, data }: StoredVersion): Version {
  const { path, time, kind, summary, state, added, removed, isShrunk } = data
  return { version: id, path, time, kind, summary, state, added, removed, isShrunk, previous: parent }
}

/** What a version holds. If that is damaged it says so, and gives no file. */
export async function contentsOrAbsent(store: GitStore, stored: StoredVersion | undefined): Promise<Contents> {
  const contents = await contentsOf(store, stored).catch(unlessDamage)
  if (!contents) store.onDamage(stored?.data.path)
  return contents ?? ABSENT
}

/** Adds the version that follows `last`. It is in the timeline once the entry's ref is set to it. */
export function addVersion(
  batch: Batch,
  last: StoredVersion | undefined,
  change: { before: Contents; after: Contents },
  about: Pick<VersionRecord, 'path' | 'kind' | 'summary' | 'mode' | 'movedFrom' | 'settings'>,
  now = Date.now(),
): StoredVersion {
  const settings = about.settings ?? last?.data.settings
  const before = withoutPrivateValues(change.before, settings)
  const after = withoutPrivateValues(change.after, settings)
  const blob = after.kind === 'absent' ? undefined : batch.addBlob(bytesOf(after))
  const time = timeAfter(last, now)
  const mode = about.mode ?? last?.data.mode
  return commitVersion(
    batch,
    { ...about, time, state: after.kind, ...lineCounts(before, after), blob, mode, settings },
    last?.id,
  )
}

/** Timelines are merged by time, so a clock that was set back must not reorder one. */
export function timeAfter(last: StoredVersion | undefined, now: number): string {
  return new Date(Math.max(now, last ? Date.parse(last.data.time) + 1 : 0)).toISOString()
}

export function commitVersion(batch: Batch, data: VersionRecord, parent: string | undefined): StoredVersion {
  const { state, blob, mode = 0 } = data
  const gitMode = state === 'link' ? '120000' : mode & 0o100 ? '100755' : '100644'
  const file = blob ? { mode: gitMode, name: nameInTree(data.path), blob } : undefined
  return batch.addCommit(`${data.path}: ${data.summary}`, data, parent, file)
}

/** `git fsck` objects to some names, and reads files such as `.gitmodules`. */
function nameInTree(entry: string): string {
  return path
    .basename(entry)
    .replace(/[^\p{L}\p{N}. _-]/gu, '_')
    .replace(/^\.(?=git|mailmap)/i, '_')
}
