import type { PlatformPath } from 'node:path'
import type { Disk } from './disk'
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
  readonly byFolder = new Map<string, { names: string[]; isStructural: boolean }>()
  /** In lower case, the folders from which a search could now find something else. */
  readonly movedTrees = new Set<string>()

  constructor(path: PlatformPath, changes: readonly DiskChange[]) {
    for (const { path: at, isStructural, movesSearches } of changes) {
      const inFolder = this.byFolder.get(path.dirname(at)) ?? { names: [], isStructural }
      inFolder.names.push(path.basename(at).toLowerCase())
      inFolder.isStructural ||= isStructural
      this.byFolder.set(path.dirname(at), inFolder)
      if (movesSearches) for (const above of ancestors(path, at.toLowerCase())) this.movedTrees.add(above)
    }
  }
}

/** What a piece of work asked of the disk: exactly what to watch, and which changes make its result stale. */
export class Dependencies {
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
      scan: (folder) => disk.scan(folder),
      // `Files` asks for the bytes of a file only after its stat.
      bytes: (file) => disk.bytes(file),
      search: (root, search) => {
        this.noteSearch(root)
        return disk.search(root, search)
      },
    }
  }

  noteSearch(root: string): void {
    this.searched.add(root.toLowerCase())
  }

  isAffectedBy({ byFolder, movedTrees }: DiskChanges): boolean {
    for (const [folder, asked] of this.names) {
      const changed = byFolder.get(folder)
      if (changed?.isStructural && this.listed.has(folder)) return true
      if (changed?.names.some((name) => asked.has(name))) return true
    }
    return [...this.searched].some((root) => movedTrees.has(root))
  }

  private namesIn(folder: string): Set<string> {
    let names = this.names.get(folder)
    if (!names) this.names.set(folder, (names = new Set()))
    return names
  }
}
