import path from 'node:path'
import {
  DiskChanges,
  Failure,
  hasChanged,
  isAffectedBy,
  wasFile,
  type Dependencies,
  type DiskChange,
  type Task,
} from '../../core'
import { inSlices } from './in-slices'
import { nodeDisk } from './node-disk'
import type { Watcher, Watching } from './watching'

// Changes are gathered until there is a pause, so that a branch switch is one update.
const QUIET_MILLISECONDS = 60
const MAX_WAIT_MILLISECONDS = 600
const SPARE_WATCHES = 200

export interface DependencyListener {
  /** Comes before `stale`, for a cache to forget what it must. */
  changed?(changes: readonly DiskChange[]): void
  /** Comes before `stale` instead, when it is not known what has changed. */
  missed?(): void
  /** The results under these keys no longer hold. */
  stale(keys: string[]): void
}

/** Watches exactly the folders that some results rest on, and says which results have gone stale. */
export class DependencyWatcher {
  private readonly tracked = new Map<string, Dependencies>()
  private readonly pending = new Map<string, boolean>()
  private readonly watcher: Watcher
  private timer?: NodeJS.Timeout
  private deadline = Infinity
  private watchesAtLastSweep = 0
  private lastLook = Promise.resolve()
  private isLookWaiting = false

  constructor(
    private readonly listener: DependencyListener,
    watching: Watching,
  ) {
    this.watcher = watching.watcher({
      changed: (at, isStructural) => this.gather(at, isStructural),
      lookAgain: () => this.lookAgain(),
    })
  }

  /** For work that has yet to read. It must call `watch` before each read, so that no change falls between the two. */
  follow(key: string, dependencies: Dependencies): void {
    this.tracked.set(key, dependencies)
  }

  watch(folder: string): void {
    this.watcher.watch(folder)
  }

  /** For work that is done. It read before these watches began, so the disk is asked again. */
  async adopt(key: string, dependencies: Dependencies): Promise<void> {
    this.tracked.set(key, dependencies)
    await inSlices(this.watchAll(dependencies))
    if (await this.hasMissedChange(key)) this.listener.stale([key])
  }

  async hasMissedChange(key: string): Promise<boolean> {
    const dependencies = this.tracked.get(key)
    if (!dependencies) return false
    return (await inSlices(hasChanged(nodeDisk, path, dependencies))) && this.tracked.get(key) === dependencies
  }

  untrack(key: string): void {
    this.tracked.delete(key)
  }

  /** Now and then, stops watching the folders that nothing rests on any more. */
  sweep(): void {
    if (this.watcher.size < this.watchesAtLastSweep * 1.5 + SPARE_WATCHES) return
    const wanted = new Set([...this.tracked.values()].flatMap(({ names }) => [...names.keys()]))
    this.watcher.release((folder) => !wanted.has(folder))
    this.watchesAtLastSweep = this.watcher.size
  }

  /** Drops every result and every watch. */
  clear(): void {
    clearTimeout(this.timer)
    this.tracked.clear()
    this.watcher.release(() => true)
  }

  private *watchAll({ names }: Dependencies): Task<void> {
    for (const folder of names.keys()) {
      this.watcher.watch(folder)
      yield
    }
  }

  /** Holds every result against the disk. One look runs at a time, and at most one waits. */
  private lookAgain(): void {
    if (this.isLookWaiting) return
    this.isLookWaiting = true
    this.lastLook = this.lastLook.then(async () => {
      this.isLookWaiting = false
      for (const key of [...this.tracked.keys()]) {
        if (!(await this.hasMissedChange(key))) continue
        this.listener.missed?.()
        this.listener.stale([key])
      }
    })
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
      movesSearches: isStructural && this.mayMoveSearches(at),
    }))
    this.pending.clear()
    this.deadline = Infinity
    this.listener.changed?.(changes)

    const all = new DiskChanges(path, changes)
    const stale = [...this.tracked].filter(([, dependencies]) => isAffectedBy(dependencies, all))
    if (stale.length > 0) this.listener.stale(stale.map(([key]) => key))
  }

  /** Searches look for Markdown files and enter folders. What is gone may have been a folder, unless it has an ending. */
  private mayMoveSearches(at: string): boolean {
    const stat = nodeDisk.stat(at)
    const kind = stat instanceof Failure ? undefined : stat.kind
    if (/\.mdc?$/i.test(at)) {
      // Editors and git save a file by putting a new one in its place.
      return kind !== 'file' || ![...this.tracked.values()].some((each) => wasFile(each, path, at))
    }
    if (at.includes(`${path.sep}.git${path.sep}`)) return false
    return kind ? kind === 'folder' : path.extname(at) === ''
  }
}
