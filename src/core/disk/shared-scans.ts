import type { PlatformPath } from 'node:path'
import { Failure, type Disk, type Entry } from './disk'
import { MAX_SEARCH_ENTRIES, searchTree } from './search-tree'

/**
 * A disk on which a crawl and the searches after it list each folder once. It is for one short piece of work: it forgets
 * nothing, and the disk beneath is never told of a search.
 */
export function withSharedScans(disk: Disk, path: PlatformPath): Disk {
  const scans = new Map<string, readonly Entry[] | Failure>()
  let kept = 0

  function scan(folder: string): readonly Entry[] | Failure {
    const known = scans.get(folder)
    if (known) return known
    const entries = disk.scan(folder)
    kept += entries instanceof Failure ? 1 : entries.length
    if (kept <= MAX_SEARCH_ENTRIES) scans.set(folder, entries)
    return entries
  }

  return {
    stat: (at) => disk.stat(at),
    entries: (folder) => disk.entries(folder),
    bytes: (file) => disk.bytes(file),
    scan,
    search: (root, search) => searchTree({ scan }, path, root, search),
  }
}
