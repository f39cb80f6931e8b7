// One ref for each entry, and one commit on it for each version.
import { createHash } from 'node:crypto'
import path from 'node:path'
import { ABSENT, type Contents } from '../../core'
import type { Version } from '../../shared/history'
import type { Commit, GitStore } from './git-store'
import { bytesOf, lineCounts } from './line-counts'

export const FILE_REFS = 'refs/files'

export interface VersionRecord extends Omit<Version, 'version' | 'previous'> {
  blob?: string
  /** The permission bits that the file last had, kept through a deletion. */
  mode?: number
}

export type StoredVersion = Commit<VersionRecord>

export function refOf(entry: string): string {
  return `${FILE_REFS}/${createHash('sha1').update(entry).digest('hex')}`
}

export function blobIdOf(contents: Contents): string | undefined {
  if (contents.kind === 'absent') return undefined
  const bytes = bytesOf(contents)
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

export function holds(stored: StoredVersion | undefined, contents: Contents): boolean {
  return (stored?.data.state ?? 'absent') === contents.kind && stored?.data.blob === blobIdOf(contents)
}

export async function lastVersion(store: GitStore, entry: string): Promise<StoredVersion | undefined> {
  const head = await store.head(refOf(entry))
  return head === undefined ? undefined : store.readCommit(head)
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

/** Stores the version that follows `last`. It is in the timeline once the entry's ref is set to it. */
export async function writeVersion(
  store: GitStore,
  last: StoredVersion | undefined,
  contents: Contents,
  about: Pick<VersionRecord, 'path' | 'kind' | 'summary' | 'mode'>,
): Promise<Version> {
  // Reading it also proves that what is about to be replaced can be got back.
  const counts = lineCounts(await contentsOf(store, last), contents)
  const blob = contents.kind === 'absent' ? undefined : await store.writeBlob(bytesOf(contents))
  // Timelines are merged by time, so a clock that was set back must not reorder one.
  const time = new Date(Math.max(Date.now(), last ? Date.parse(last.data.time) + 1 : 0)).toISOString()
  const mode = about.mode ?? last?.data.mode
  const data: VersionRecord = { ...about, time, state: contents.kind, ...counts, blob, mode }
  return versionOf({ id: await commitVersion(store, data, last?.id), parent: last?.id, data })
}

export function commitVersion(store: GitStore, data: VersionRecord, parent: string | undefined): Promise<string> {
  const { state, blob, mode = 0 } = data
  const gitMode = state === 'link' ? '120000' : mode & 0o100 ? '100755' : '100644'
  const tree = blob ? [{ mode: gitMode, path: nameInTree(data.path), oid: blob, type: 'blob' as const }] : []
  return store.writeCommit(`${data.path}: ${data.summary}`, data, tree, parent)
}

/** `git fsck` objects to some names, and reads files such as `.gitmodules`. */
function nameInTree(entry: string): string {
  return path
    .basename(entry)
    .replace(/[^\p{L}\p{N}. _-]/gu, '_')
    .replace(/^\.(?=git|mailmap)/i, '_')
}
