import { InputError } from '../base/input-error'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt, newEntryAt } from '../disk/links'
import { code, list } from '../text/words'
import { replacing } from './change'
import type { Plan } from './plan'

interface Surroundings {
  /** Paths that may be other names of the file. Those in its own folder need not be given. */
  known: readonly string[]
  /** Whether the disk counts more than one name for it. */
  isHardLinked: boolean
}

/** Renames one file or link, and aims the links to it again. */
export function planFileRename(files: Files, from: string, to: string, { known, isHardLinked }: Surroundings): Plan {
  const { path } = files
  const removal = replacing(files, from, ABSENT)
  const { before } = removal
  if (before.kind === 'absent') throw new InputError(`${from} is not there. Save it first.`)
  const [folder, destination] = [path.dirname(removal.path), newEntryAt(files, to)]
  const isRespelling = entryAt(files, to) === removal.path
  if (destination === removal.path || (files.isPresent(to) && !isRespelling))
    throw new InputError(`${to} is there already.`)
  // A relative link has to lead to the same file from its new folder.
  const aim = (target: string): string =>
    path.isAbsolute(target) ? target : path.relative(path.dirname(destination), path.resolve(folder, target))
  const making = {
    ...replacing(files, to, before.kind === 'link' ? { kind: 'link', target: aim(before.target) } : before),
    path: destination,
    via: destination === to ? undefined : to,
    before: ABSENT,
  }

  const beside = files.sortedEntries(folder).map(({ name }) => path.join(folder, name))
  const others = new Set([...beside, ...known].map((at) => entryAt(files, at)))
  others.delete(removal.path)
  const relinks = aimedAgain(files, others, removal.path, destination)
  return {
    // On a disk that ignores case, the old spelling has to go first.
    writes: isRespelling ? [removal, making, ...relinks] : [making, ...relinks, removal],
    notes: isHardLinked ? [partingNote(files, others, removal.path)] : [],
  }
}

/** Of a chain of links, only the last is changed. */
function aimedAgain(files: Files, entries: Iterable<string>, from: string, to: string): Write[] {
  const { path } = files
  const writes: Write[] = []
  const waiting = new Set(entries)
  for (const at of waiting) {
    const stat = files.ownStat(at)
    if (stat instanceof Failure || stat.target === undefined) continue
    const isAbsolute = path.isAbsolute(stat.target)
    // Not normalised: a `..` in a target applies after the links before it.
    const next = entryAt(files, isAbsolute ? stat.target : path.dirname(at) + path.sep + stat.target)
    if (next !== from) waiting.add(next)
    else
      writes.push(replacing(files, at, { kind: 'link', target: isAbsolute ? to : path.relative(path.dirname(at), to) }))
  }
  return writes
}

function partingNote(files: Files, others: Iterable<string>, file: string): string {
  const idOf = (at: string): string | undefined => {
    const stat = files.ownStat(at)
    return stat instanceof Failure ? undefined : stat.id
  }
  const id = idOf(file)
  const names = [...others].filter((at) => idOf(at) === id).map(code)
  return `${code(file)} is hard-linked to ${list(names) || 'another name'}. After the rename it is a separate file, and edits no longer reach both.`
}
