import path from 'node:path'
import { ancestors, Failure, isWithin } from '../../core'
import { nodeDisk } from './node-disk'
import type { SystemWatch, WatchSystem } from './watch-system'
import {
  NO_WATCHES_LEFT,
  type Trees,
  type Unwatched,
  type Watcher,
  type Watching,
  type WatchListener,
} from './watching'

// Past 4,096 paths macOS fails every watch of the process.
const MAX_TREES = 2000
// Long enough for macOS to have started its stream of events again.
const SETTLE_MILLISECONDS = 500

/** One that is `missing` is watched once it is seen to be there. One that is `refused` waits for `retry`. */
type Tree = { state: 'missing' | 'refused' } | { state: 'watched'; id: string; watch: SystemWatch }

/**
 * One watch for each project, which all watchers share. A watch for each folder would not do: macOS restarts its one
 * stream of events for each that is opened or closed, and on Windows a watched folder's parents cannot be renamed.
 */
export class TreeWatching implements Watching {
  private readonly trees = new Map<string, Tree>()
  private readonly filters: FolderFilter[] = []
  private watches = 0
  private timer?: NodeJS.Timeout
  private isClosed = false

  constructor(
    private readonly system: WatchSystem,
    private readonly unwatched: Unwatched,
  ) {}

  watcher(listener: WatchListener): Watcher {
    const filter = new FolderFilter(listener, (folder) => {
      if (this.trees.get(folder)?.state === 'missing') this.open(folder)
    })
    this.filters.push(filter)
    return filter
  }

  setTrees(find: () => Trees): void {
    if (this.isClosed) return
    const wanted = outermost(find())
    for (const top of this.trees.keys()) if (!wanted.has(top)) this.drop(top)
    for (const top of wanted) if (!this.trees.has(top)) this.open(top)
  }

  retry(): void {
    for (const [top, { state }] of [...this.trees]) {
      if (state === 'watched') this.followIfMoved(top)
      else this.open(top)
    }
  }

  close(): void {
    for (const top of this.trees.keys()) this.drop(top)
    clearTimeout(this.timer)
    this.isClosed = true
  }

  private open(top: string): void {
    const id = folderId(top)
    if (id === undefined) return void this.trees.set(top, { state: 'missing' })
    if (this.watches >= MAX_TREES) return this.refuse(top, NO_WATCHES_LEFT)
    try {
      const watch = this.system.watch(top, 'tree', {
        changed: (name, isStructural) => this.pass(top, name, isStructural),
        // Windows tells of a deleted top by an error. Any other error is lost watching, and no change.
        failed: ({ code }) => void (this.followIfMoved(top) || this.refuse(top, code)),
      })
      this.trees.set(top, { state: 'watched', id, watch })
      this.watches++
      this.lookAgainSoon()
    } catch (error) {
      this.refuse(top, (error as NodeJS.ErrnoException).code)
    }
  }

  private drop(top: string): void {
    const tree = this.trees.get(top)
    this.trees.delete(top)
    if (tree?.state !== 'watched') return
    tree.watch.close()
    this.watches--
    this.lookAgainSoon()
  }

  private refuse(top: string, code: string | undefined): void {
    this.drop(top)
    this.trees.set(top, { state: 'refused' })
    this.unwatched(top, code)
  }

  /** A watch may follow the folder that was moved or deleted, and not the one that takes its name. */
  private followIfMoved(top: string): boolean {
    const tree = this.trees.get(top)
    if (tree?.state !== 'watched' || tree.id === folderId(top)) return false
    this.drop(top)
    this.open(top)
    for (const { listener } of this.filters) listener.changed(top, true)
    return true
  }

  private pass(top: string, name: string | null, isStructural: boolean): void {
    if (name === null) {
      // Not put off by each further one, or a long build would put it off to its end.
      if (!this.timer) this.lookAgainSoon()
      return
    }
    // An event of the top itself comes under its own name on macOS, and under its whole path on Windows.
    const mayBeTop = name === '' || name === path.basename(top) || path.isAbsolute(name)
    const at = path.join(top, name)
    const key = keyOf(path.dirname(at))
    if (!mayBeTop && !this.filters.some((filter) => filter.wants(key))) return
    if (this.followIfMoved(top)) return
    // Windows calls a folder changed whenever something in it is.
    if (!isStructural && folderId(at) !== undefined) return
    for (const filter of this.filters) filter.pass(key, path.basename(at), isStructural)
  }

  private lookAgainSoon(): void {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.timer = undefined
      for (const { listener } of this.filters) listener.lookAgain?.()
    }, SETTLE_MILLISECONDS).unref()
  }
}

/** Lets through the events of some folders, in the spelling in which those were asked for. */
class FolderFilter implements Watcher {
  private readonly spellings = new Map<string, Set<string>>()

  constructor(
    readonly listener: WatchListener,
    private readonly onAsked: (folder: string) => void,
  ) {}

  get size(): number {
    return this.spellings.size
  }

  watch(folder: string): void {
    const key = keyOf(folder)
    this.spellings.set(key, (this.spellings.get(key) ?? new Set<string>()).add(folder))
    this.onAsked(folder)
  }

  unwatch(folder: string): void {
    const key = keyOf(folder)
    this.spellings.get(key)?.delete(folder)
    if (this.spellings.get(key)?.size === 0) this.spellings.delete(key)
  }

  release(isUnwanted: (folder: string) => boolean): void {
    for (const folders of this.spellings.values())
      for (const folder of folders) if (isUnwanted(folder)) this.unwatch(folder)
  }

  wants(key: string): boolean {
    return this.spellings.has(key)
  }

  pass(key: string, name: string, isStructural: boolean): void {
    for (const folder of this.spellings.get(key) ?? []) this.listener.changed(path.join(folder, name), isStructural)
  }
}

/** Without those inside another, and without a whole disk, the home folder and what lies above it. */
function outermost({ home, tops }: Trees): Set<string> {
  const allowed = new Set(tops.filter((top) => path.dirname(top) !== top && !isWithin(path, top, home)))
  return new Set([...allowed].filter((top) => !ancestors(path, path.dirname(top)).some((above) => allowed.has(above))))
}

/** Events spell a path as the disk does, and a question may not. */
function keyOf(folder: string): string {
  return folder.normalize().toLowerCase()
}

function folderId(at: string): string | undefined {
  const stat = nodeDisk.stat(at)
  return stat instanceof Failure || stat.kind !== 'folder' ? undefined : stat.id
}
