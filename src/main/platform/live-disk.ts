import path from 'node:path'
import { CachedDisk, noDependencies, recordingDisk, type Dependencies, type Disk, type DiskChange } from '../../core'
import { DependencyWatcher } from './dependency-watcher'
import { nodeDisk } from './node-disk'
import type { Watching } from './watching'

// Past either, everything is dropped and called stale, and the windows ask again for what they still show.
const MAX_FOLDERS = 4000
const MAX_ADOPTED = 50
const OWN = ''

export interface LiveListener {
  /** Some answer that was given no longer holds. */
  stale(): void
}

/** The real disk behind a cache, with a watch on every folder that an answer has rested on. */
export class LiveDisk {
  private readonly watcher: DependencyWatcher
  private readonly cache: CachedDisk
  private readonly adopted = new Set<string>()
  private dependencies = noDependencies()
  private foldersAtMost = MAX_FOLDERS

  constructor(
    private readonly listener: LiveListener,
    watching: Watching,
  ) {
    const watcher = new DependencyWatcher(
      { ...listener, changed: (changes) => this.forget(changes), missed: () => this.cache.clear() },
      watching,
    )
    const watched: Disk = {
      ...nodeDisk,
      stat(at) {
        watcher.watch(path.dirname(at))
        return nodeDisk.stat(at)
      },
      entries(folder) {
        watcher.watch(folder)
        return nodeDisk.entries(folder)
      },
    }
    watcher.follow(OWN, this.dependencies)
    this.watcher = watcher
    this.cache = new CachedDisk(watched, path)
  }

  /** A disk for one piece of work. */
  begin(): Disk {
    if (this.dependencies.names.size > this.foldersAtMost) {
      // If what is on the screens needs that many, starting over each time would never end.
      const isAgain = Date.now() - this.dependencies.since < 60_000
      this.foldersAtMost = isAgain ? this.foldersAtMost * 2 : MAX_FOLDERS
      this.startOver()
    }
    this.cache.trim()
    return recordingDisk(this.cache, path, this.dependencies)
  }

  /** Watches over an answer that was worked out on another thread. */
  adopt(question: string, dependencies: Dependencies): Promise<void> {
    if (this.adopted.size >= MAX_ADOPTED) this.startOver()
    this.adopted.add(question)
    return this.watcher.adopt(question, dependencies)
  }

  /** Takes everything to have changed: for what is not watched, such as the depths of a tree. */
  refresh(): void {
    this.cache.clear()
    this.listener.stale()
  }

  close(): void {
    this.watcher.clear()
  }

  private startOver(): void {
    this.watcher.clear()
    this.adopted.clear()
    this.dependencies = noDependencies()
    this.watcher.follow(OWN, this.dependencies)
    this.refresh()
  }

  private forget(changes: readonly DiskChange[]): void {
    this.cache.forget(changes.map((change) => change.path))
    for (const change of changes) if (change.movesSearches) this.cache.forgetSearchesOver(change.path)
  }
}
