import path from 'node:path'
import {
  ABSENT,
  code,
  entryAt,
  isWithin,
  replacing,
  spelledPath,
  withPrivateValuesOf,
  type Change,
  type Write,
} from '../../core'
import type { History } from '../history/history'
import { lastInAnySpelling } from '../history/other-spellings'
import { contentsOrAbsent, type StoredVersion, type VersionRecord } from '../history/versions'
import { freshFiles } from '../platform/entries'
import { Refusal } from '../platform/refusal'

// Files that are deleted together may be noticed a moment apart.
const TOGETHER_MILLISECONDS = 5000

/** Puts one version back. A skill that is gone comes back with the files that went with it. */
export async function planRestore(history: History, at: string, id: string): Promise<Change> {
  const { version, contents: kept, settings } = await history.read(at, id)
  const write = { ...replacing(freshFiles(), version.path, kept), settings }
  const contents = withPrivateValuesOf(write.before, kept, settings)
  if (!contents) {
    throw new Refusal(
      `That version of ${at} cannot be put back. History does not keep hooks, MCP servers or keys, and the file no longer has the same ones, or does not parse. Undo the one change instead, or edit the file by hand.`,
    )
  }
  const keepsMode = write.before.kind === 'file' && contents.kind === 'file'
  const after = keepsMode ? { ...contents, isExecutable: undefined } : contents
  const own = { ...write, via: write.path === at ? undefined : at, after }

  const isSkillGone = write.before.kind === 'absent' && /^skill\.md$/i.test(path.basename(write.path))
  const bundled = isSkillGone && contents.kind === 'file' ? await deletedWith(history, write.path) : []
  const summary =
    bundled.length > 0
      ? `Bring back the skill ${code(path.basename(path.dirname(write.path)))}`
      : `Restore ${code(path.basename(at))} to version ${code(version.version.slice(0, 8))}`
  return { summary, writes: [own, ...bundled] }
}

async function deletedWith({ historyStore }: History, skillFile: string): Promise<Write[]> {
  const { store, seen } = historyStore
  const files = freshFiles()
  const goneAt = (last: StoredVersion | undefined): number =>
    last?.data.state === 'absent' ? Date.parse(last.data.time) : Date.now()
  await seen.refresh()
  const since = goneAt(await lastInAnySpelling(historyStore, files, skillFile)) - TOGETHER_MILLISECONDS
  const folder = path.dirname(skillFile)
  const entries = new Set(seen.under(folder).map((entry) => spelledPath(files, entry)))

  const writes: Write[] = []
  for (const entry of [...entries].filter((each) => isWithin(path, folder, each)).sort()) {
    if (entry === skillFile || files.isPresent(entry) || entryAt(files, entry) !== entry) continue
    const last = await lastInAnySpelling(historyStore, files, entry)
    if (goneAt(last) < since) continue
    const kept =
      last?.data.state === 'absent' && last.parent ? await store.readCommit<VersionRecord>(last.parent) : last
    const after = await contentsOrAbsent(store, kept)
    if (after.kind !== 'absent') writes.push({ path: entry, before: ABSENT, after })
  }
  return writes
}
