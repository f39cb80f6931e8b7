import type { PlatformPath } from 'node:path'
import type { Task } from '../base/task'
import { Failure, type Disk, type Entry, type Stat } from './disk'
import { ancestors } from './paths'

export interface DiskChange {
  path: string
  /** True when the entry was made, deleted or renamed, and not just written to. */
  isStructural: boolean
  /** True when that could change what a search of a tree finds. */
  movesSearches: boolean
}

/** Changes by folder, so that holding them against a result costs no more when there are thousands. */
export class DiskChanges {
  readonly byFolder = new Map<string, { names: Set<string>; isStructural: boolean }>()
  /** In lower case, the folders from which a search could now find something else. */
  readonly movedTrees = new Set<string>()

  constructor(path: PlatformPath, changes: readonly DiskChange[]) {
    for (const { path: at, isStructural, movesSearches } of changes) {
      const inFolder = this.byFolder.get(path.dirname(at)) ?? { names: new Set(), isStructural }
      inFolder.names.add(path.basename(at).toLowerCase())
      inFolder.isStructural ||= isStructural
      this.byFolder.set(path.dirname(at), inFolder)
      if (movesSearches) for (const above of ancestors(path, at.toLowerCase())) this.movedTrees.add(above)
    }
  }
}

/** What a piece of work asked of the disk: what to watch, and which changes make its result stale. It is plain data. */
export interface Dependencies {
  /** When the work began, in milliseconds. */
  since: number
  /** By folder, the names that were asked for, each with what was found. */
  names: Map<string, Map<string, string>>
  /** By folder, the names that it held. */
  listings: Map<string, string>
  /** In lower case, the tops of the trees that were searched. */
  searched: Set<string>
}

const NOTHING = ''
// Some disks keep times to two seconds.
const CLOCK_SLACK_MILLISECONDS = 2000

export function noDependencies(): Dependencies {
  return { since: Date.now(), names: new Map(), listings: new Map(), searched: new Set() }
}

/** A disk that notes each question. Put it above any cache, so that a hit still counts as asked. */
export function recordingDisk(disk: Disk, path: PlatformPath, { names, listings, searched }: Dependencies): Disk {
  function namesIn(folder: string): Map<string, string> {
    let asked = names.get(folder)
    if (!asked) names.set(folder, (asked = new Map<string, string>()))
    return asked
  }
  return {
    stat(at) {
      const stat = disk.stat(at)
      namesIn(path.dirname(at)).set(path.basename(at), stateOf(stat))
      return stat
    },
    entries(folder) {
      const entries = disk.entries(folder)
      namesIn(folder)
      listings.set(folder, listingOf(entries))
      return entries
    },
    scan: (folder) => disk.scan(folder),
    // `Files` asks for the bytes of a file only after its stat.
    bytes: (file) => disk.bytes(file),
    search(root, search) {
      searched.add(root.toLowerCase())
      return disk.search(root, search)
    },
  }
}

export function isAffectedBy(
  { names, listings, searched }: Dependencies,
  { byFolder, movedTrees }: DiskChanges,
): boolean {
  for (const folder of byFolder.size < names.size ? byFolder.keys() : names.keys()) {
    const [changed, asked] = [byFolder.get(folder), names.get(folder)]
    if (!changed || !asked) continue
    if (changed.isStructural && listings.has(folder)) return true
    // On some disks an entry may have been asked for under another spelling.
    if ([...asked.keys()].some((name) => changed.names.has(name.toLowerCase()))) return true
  }
  return [...searched].some((root) => movedTrees.has(root))
}

/** Asks the disk again, for changes that no watch has told of. Searches of whole trees are not repeated. */
export function* hasChanged(disk: Disk, path: PlatformPath, { since, names, listings }: Dependencies): Task<boolean> {
  for (const [folder, asked] of names) {
    const own = disk.stat(folder)
    // Making or deleting an entry changes its folder's time.
    const hasSameEntries = !(own instanceof Failure) && (own.changedAt ?? Infinity) < since - CLOCK_SLACK_MILLISECONDS
    if (!hasSameEntries && listings.has(folder) && listings.get(folder) !== listingOf(disk.entries(folder))) return true
    for (const [name, state] of asked) {
      if (hasSameEntries && state === NOTHING) continue
      if (stateOf(disk.stat(path.join(folder, name))) !== state) return true
    }
    yield
  }
  return false
}

export function wasFile({ names }: Dependencies, path: PlatformPath, at: string): boolean {
  return names.get(path.dirname(at))?.get(path.basename(at))?.startsWith('file') ?? false
}

function stateOf(stat: Stat | Failure): string {
  if (stat instanceof Failure) return stat.code === 'missing' ? NOTHING : stat.code
  return stat.kind === 'folder' ? `folder ${stat.id}` : `${stat.kind} ${stat.id} ${stat.size} ${stat.changedAt}`
}

function listingOf(entries: readonly Entry[] | Failure): string {
  return entries instanceof Failure ? entries.code : entries.map(({ name }) => name).join('/')
}
