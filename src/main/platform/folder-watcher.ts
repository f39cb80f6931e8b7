import path from 'node:path'
import { isWithin } from '../../core'
import type { SystemWatch, WatchSystem } from './watch-system'
import { NO_WATCHES_LEFT, type Unwatched, type Watcher, type Watching, type WatchListener } from './watching'

// For each watcher. A project takes 10 to 20.
const MAX_WATCHES = 20_000
// A folder that is gone or forbidden needs no watch: its parent's will tell when that changes.
const NEEDS_NO_WATCH = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'EACCES', 'EPERM']

/** Linux has no watch of a tree, and one of a folder is cheap. So each folder that is asked for gets its own. */
export class FolderWatching implements Watching {
  private readonly watchers: FolderWatcher[] = []

  constructor(
    private readonly system: WatchSystem,
    private readonly unwatched: Unwatched,
    private readonly maxWatches?: number,
  ) {}

  watcher(listener: WatchListener): Watcher {
    const watcher = new FolderWatcher(listener, this.system, this.unwatched, this.maxWatches)
    this.watchers.push(watcher)
    return watcher
  }

  setTrees(): void {}

  retry(): void {
    for (const watcher of this.watchers) watcher.retry()
  }

  close(): void {
    for (const watcher of this.watchers) watcher.release(() => true)
  }
}

/** Watches single folders, never trees. */
export class FolderWatcher implements Watcher {
  private readonly watches = new Map<string, SystemWatch>()
  /** These are not tried again until `retry`. */
  private readonly refused = new Set<string>()

  constructor(
    private readonly listener: WatchListener,
    private readonly system: WatchSystem,
    private readonly unwatched: Unwatched,
    private readonly maxWatches = MAX_WATCHES,
  ) {}

  get size(): number {
    return this.watches.size
  }

  watch(folder: string): void {
    if (this.watches.has(folder) || this.refused.has(folder)) return
    if (this.watches.size >= this.maxWatches) return this.refuse(folder, NO_WATCHES_LEFT)
    try {
      const watch = this.system.watch(folder, 'folder', {
        changed: (name, isStructural) => this.report(name ? path.join(folder, name) : folder, isStructural),
        failed: ({ code }) => this.refuse(folder, code),
      })
      this.watches.set(folder, watch)
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException
      if (!NEEDS_NO_WATCH.includes(code)) this.refuse(folder, code)
    }
  }

  retry(): void {
    const folders = [...this.refused]
    this.refused.clear()
    for (const folder of folders) this.watch(folder)
  }

  unwatch(folder: string): void {
    this.watches.get(folder)?.close()
    this.watches.delete(folder)
    this.refused.delete(folder)
  }

  release(isUnwanted: (folder: string) => boolean): void {
    for (const folder of [...this.watches.keys(), ...this.refused]) if (isUnwanted(folder)) this.unwatch(folder)
  }

  private refuse(folder: string, code: string | undefined): void {
    this.unwatch(folder)
    this.refused.add(folder)
    this.unwatched(folder, code)
  }

  private report(at: string, isStructural: boolean): void {
    // A watch follows the folder that was moved or deleted, not the one that takes its name.
    if (isStructural && this.watches.has(at)) this.release((folder) => isWithin(path, at, folder))
    this.listener.changed(at, isStructural)
  }
}
