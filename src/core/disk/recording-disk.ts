import type { PlatformPath } from 'node:path'
import type { Disk } from './disk'
import { isWithin } from './paths'

export interface DiskChange {
  path: string
  /** True when the entry was made, deleted or renamed, and not just written to. */
  isStructural: boolean
  /** True when that could change what a search of a tree finds. */
  movesSearches: boolean
}

/** What a piece of work asked of the disk: exactly what to watch, and which changes make its result stale. */
export class Asked {
  /** The folders whose entries matter, each with the names asked for, in lower case. */
  readonly names = new Map<string, Set<string>>()
  private readonly listed = new Set<string>()
  private readonly searched = new Set<string>()

  constructor(private readonly path: PlatformPath) {}

  /** A disk that notes each question here. Put it above any cache, so that a hit still counts as asked. */
  recording(disk: Disk): Disk {
    return {
      stat: (at) => {
        this.namesIn(this.path.dirname(at)).add(this.path.basename(at).toLowerCase())
        return disk.stat(at)
      },
      entries: (folder) => {
        this.namesIn(folder)
        this.listed.add(folder)
        return disk.entries(folder)
      },
      // `Files` asks for the bytes of a file only after its stat.
      bytes: (file) => disk.bytes(file),
      search: (root, search) => {
        this.searched.add(root)
        return disk.search(root, search)
      },
    }
  }

  isAffectedBy({ path: at, isStructural, movesSearches }: DiskChange): boolean {
    const folder = this.path.dirname(at)
    if (this.names.get(folder)?.has(this.path.basename(at).toLowerCase())) return true
    if (isStructural && this.listed.has(folder)) return true
    return movesSearches && [...this.searched].some((root) => isWithin(this.path, root, at))
  }

  private namesIn(folder: string): Set<string> {
    let names = this.names.get(folder)
    if (!names) this.names.set(folder, (names = new Set()))
    return names
  }
}
