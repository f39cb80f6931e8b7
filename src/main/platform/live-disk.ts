import path from 'node:path'
import {
  CachedDisk,
  Dependencies,
  DiskChanges,
  Failure,
  searchingTree,
  type Disk,
  type DiskChange,
  type Task,
  type TreeResult,
  type TreeSearch,
} from '../../core'
import { FolderWatcher } from './folder-watcher'
import { nodeDisk } from './node-disk'

// Changes are gathered until there is a pause, so that a branch switch is one update.
const QUIET_MILLISECONDS = 60
const MAX_WAIT_MILLISECONDS = 600
const SPARE_WATCHES = 200

export interface LiveListener {
  /** The results kept under these keys no longer hold. */
  stale(keys: string[]): void
  outOfWatches(): void
}

/** The real disk behind a cache, with a watch on exactly the folders that tracked results rest on. */
export class LiveDisk {
  private readonly tracked = new Map<string, Dependencies>()
  private readonly pending = new Map<string, boolean>()
  private readonly watcher: FolderWatcher
  private readonly cache: CachedDisk
  private timer?: NodeJS.Timeout
  private deadline = Infinity
  private watchesAtLastSweep = 0

  constructor(
    private readonly listener: LiveListener,
    maxWatches?: number,
  ) {
    const watcher = new FolderWatcher(
      { changed: (at, isStructural) => this.gather(at, isStructural), exhausted: () => listener.outOfWatches() },
      maxWatches,
    )
    // The watch starts before the read, so no change can fall between them.
    const watched: Disk = {
      ...nodeDisk,
      stat: (at) => (watcher.watch(path.dirname(at)), nodeDisk.stat(at)),
      entries: (folder) => (watcher.watch(folder), nodeDisk.entries(folder)),
    }
    this.watcher = watcher
    this.cache = new CachedDisk(watched, path)
  }

  /** A disk for one piece of work. `key` is reported as stale once anything that was asked of it changes. */
  begin(key: string): Disk {
    this.cache.trim()
    this.sweep()
    const dependencies = new Dependencies(path)
    this.tracked.set(key, dependencies)
    return dependencies.recording(this.cache)
  }

  /** A search for the work under `key`, which can pause. */
  searching(key: string, root: string, search: TreeSearch): Task<TreeResult> {
    this.tracked.get(key)?.noteSearch(root)
    return this.cache.prepare(root, search, searchingTree(nodeDisk, path, root, search))
  }

  /** Returns the keys that rest on a folder for which there was no watch left, and forgets what was read. */
  forgetUnwatched(): string[] {
    const unwatched = this.watcher.takeRefused()
    if (unwatched.size === 0) return []
    this.cache.clear()
    const isBlind = ({ names }: Dependencies): boolean => [...names.keys()].some((folder) => unwatched.has(folder))
    return [...this.tracked].flatMap(([key, dependencies]) => (isBlind(dependencies) ? key : []))
  }

  /** For changes that no watch has told of yet. */
  forget(paths: readonly string[]): void {
    this.cache.forget(paths)
    for (const at of paths) this.cache.forgetSearchesOver(at)
  }

  untrack(key: string): void {
    this.tracked.delete(key)
  }

  /** Takes everything to have changed: for what is not watched, such as the depths of a tree. */
  refresh(): void {
    this.cache.clear()
    this.watcher.takeRefused()
    this.listener.stale([...this.tracked.keys()])
  }

  close(): void {
    clearTimeout(this.timer)
    this.watcher.release(() => true)
  }

  private gather(at: string, isStructural: boolean): void {
    this.pending.set(at, isStructural || (this.pending.get(at) ?? false))
    this.deadline = Math.min(this.deadline, Date.now() + MAX_WAIT_MILLISECONDS)
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.flush(), Math.min(QUIET_MILLISECONDS, this.deadline - Date.now()))
  }

  private flush(): void {
    const changes = [...this.pending].map(([at, isStructural]): DiskChange => ({
      path: at,
      isStructural,
      movesSearches: isStructural && mayMoveSearches(at, this.cache.knowsAsFile(at)),
    }))
    this.pending.clear()
    this.deadline = Infinity
    this.cache.forget(changes.map((change) => change.path))
    for (const change of changes) if (change.movesSearches) this.cache.forgetSearchesOver(change.path)
    const all = new DiskChanges(path, changes)
    const stale = [...this.tracked].filter(([, dependencies]) => dependencies.isAffectedBy(all))
    if (stale.length > 0) this.listener.stale(stale.map(([key]) => key))
  }

  /** Now and then, stops watching the folders that nothing rests on any more. */
  private sweep(): void {
    if (this.watcher.size < this.watchesAtLastSweep * 1.5 + SPARE_WATCHES) return
    const wanted = new Set([...this.tracked.values()].flatMap((dependencies) => [...dependencies.names.keys()]))
    this.watcher.release((folder) => !wanted.has(folder))
    this.watchesAtLastSweep = this.watcher.size
    // An answer may stay cached only while its folder is watched.
    this.cache.clear()
  }
}

/** Searches look for Markdown files and enter folders. What is gone may have been a folder, unless it has an ending. */
function mayMoveSearches(at: string, wasFile: boolean): boolean {
  const stat = nodeDisk.stat(at)
  // Editors and git save a file by putting a new one in its place.
  if (wasFile && !(stat instanceof Failure) && stat.kind === 'file') return false
  if (/\.mdc?$/i.test(at)) return true
  if (at.includes(`${path.sep}.git${path.sep}`)) return false
  return stat instanceof Failure ? path.extname(at) === '' : stat.kind === 'folder'
}
