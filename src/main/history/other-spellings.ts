// Versions may be kept under a spelling that the disk does not have: the first release took paths as they were typed,
// and a rename outside Foreword can change only the letter case.
import path from 'node:path'
import { folded, ignoresCase, spelledPath, type Files } from '../../core'
import type { GitStore } from './git/git-store'
import type { Seen } from './seen'
import type { Readable } from './timeline'
import { lastVersion, type StoredVersion } from './versions'

/** The known entries that are this one, spelled another way. `seen` must be fresh. */
export function knownSpellings(files: Files, seen: Seen, entry: string): string[] {
  return seen.alike(entry).filter((other) => {
    const spelled = spelledPath(files, other)
    if (spelled === entry) return true
    // The disk has no spelling for a file that is gone.
    return folded(spelled) === folded(entry) && !files.isPresent(entry) && isLoose(files, entry)
  })
}

/** The same, with `seen` read only if the disk allows of any. */
export async function otherSpellings(files: Files, seen: Seen, entry: string): Promise<string[]> {
  if (!isLoose(files, entry) && entry.normalize('NFC') === entry.normalize('NFD')) return []
  await seen.refresh()
  return knownSpellings(files, seen, entry)
}

/** The entry's last version. One that has none goes on from the newest of its other spellings. `seen` must be fresh. */
export async function lastInAnySpelling(
  { store, seen }: { store: GitStore; seen: Seen },
  files: Files,
  entry: string,
): Promise<StoredVersion | undefined> {
  const own = await lastVersion(store, entry)
  if (own) return own
  let newest: StoredVersion | undefined
  for (const other of knownSpellings(files, seen, entry)) {
    const last = await lastVersion(store, other)
    if (last && last.data.time > (newest?.data.time ?? '')) newest = last
  }
  return newest
}

function isLoose(files: Files, entry: string): boolean {
  return ignoresCase(files.disk, path, path.dirname(entry))
}

/** Of an entry's walk merged with those of its other spellings: each version once, and all with the entry's path. */
export async function* asOneFile(walk: AsyncIterable<Readable>, entry: string): AsyncGenerator<Readable> {
  const shown = new Set<string>()
  let held: Readable | undefined
  for await (const each of walk) {
    const { version } = each
    if (shown.has(version.version)) continue
    shown.add(version.version)
    // A rename removes one spelling at the moment that it makes the other, which is no deletion.
    const isOneMoment = held?.version.time === version.time
    if (version.state === 'absent' && (isOneMoment || held?.version.state === 'absent')) continue
    if (held && !(isOneMoment && held.version.state === 'absent')) yield held
    held = { ...each, version: { ...version, path: entry } }
  }
  if (held) yield held
}
