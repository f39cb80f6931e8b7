// Versions may be kept under a spelling that the disk does not have: the first release took paths as they were typed,
// and a rename outside Foreword can change only the letter case.
import path from 'node:path'
import { folded, ignoresCase, spelledPath, type Files } from '../../core'
import type { Seen } from './seen'
import type { Readable } from './timeline'

/** The known entries that are this one, spelled another way. `seen` is only read if the disk allows of any. */
export async function otherSpellings(files: Files, seen: Seen, entry: string): Promise<string[]> {
  const isLoose = ignoresCase(files.disk, path, path.dirname(entry))
  if (!isLoose && entry.normalize('NFC') === entry.normalize('NFD')) return []
  await seen.refresh()
  const key = folded(entry)
  function isSame(other: string): boolean {
    if (folded(other) !== key && !other.includes('~')) return false
    const spelled = spelledPath(files, other)
    // The disk has no spelling for a file that is gone.
    return spelled === entry || (isLoose && folded(spelled) === key && !files.isPresent(entry))
  }
  return [...seen.entries.keys()].filter((other) => other !== entry && isSame(other))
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
