import type { PlatformPath } from 'node:path'
import { Failure, type Disk, type Entry, type Stat, type TreeResult, type TreeSearch } from './disk'
import { isWithin } from './paths'

const MAX_CACHED_BYTES = 48 * 1024 * 1024
const MAX_CACHED_PATHS = 20_000
const MAX_CACHED_SEARCHES = 64

/** Asks the disk beneath it each question once. The same bytes come back each time, so `perContents` parses once. */
export class CachedDisk implements Disk {
  private readonly stats = new Map<string, Stat | Failure>()
  private readonly listings = new Map<string, readonly Entry[] | Failure>()
  private readonly contents = new Map<string, Uint8Array | Failure>()
  private readonly searches = new Map<string, Map<TreeSearch, TreeResult>>()
  private size = 0

  constructor(
    private readonly inner: Disk,
    private readonly path: PlatformPath,
  ) {}

  stat(at: string): Stat | Failure {
    return remember(this.stats, at, () => this.inner.stat(at))
  }

  entries(folder: string): readonly Entry[] | Failure {
    return remember(this.listings, folder, () => this.inner.entries(folder))
  }

  scan(folder: string): readonly Entry[] | Failure {
    return this.inner.scan(folder)
  }

  bytes(file: string): Uint8Array | Failure {
    return remember(this.contents, file, () => {
      const bytes = this.inner.bytes(file)
      if (!(bytes instanceof Failure)) this.size += bytes.length
      return bytes
    })
  }

  search(root: string, search: TreeSearch): TreeResult {
    const results = remember(this.searches, root, () => new Map<TreeSearch, TreeResult>())
    return remember(results, search, () => this.inner.search(root, search))
  }

  /**
   * Forgets paths that have changed, their folders' listings, and everything below them. Letter case is ignored,
   * because on some disks an entry may have been asked for under another spelling.
   */
  forget(paths: readonly string[]): void {
    const { sep } = this.path
    const changed = new Set(paths.map((at) => at.toLowerCase()))
    const lengths = [...new Set([...changed].map(({ length }) => length))]
    const isAffected = (key: string): boolean => {
      const lower = key.toLowerCase()
      const endsName = (at: number): boolean => at === lower.length || lower[at] === sep || lower[at - 1] === sep
      return lengths.some((length) => endsName(length) && changed.has(lower.slice(0, length)))
    }
    for (const at of paths) this.listings.delete(this.path.dirname(at))
    for (const answers of [this.stats, this.listings, this.contents, this.searches]) {
      for (const key of answers.keys()) if (isAffected(key)) answers.delete(key)
    }
  }

  /** Forgets the searches of every tree that holds this path. */
  forgetSearchesOver(at: string): void {
    for (const root of this.searches.keys()) if (isWithin(this.path, root, at)) this.searches.delete(root)
  }

  clear(): void {
    for (const answers of [this.stats, this.listings, this.contents, this.searches]) answers.clear()
    this.size = 0
  }

  /** Call between jobs, to keep a long-lived cache within bounds. */
  trim(): void {
    if (this.size > MAX_CACHED_BYTES || this.stats.size > MAX_CACHED_PATHS) this.clear()
    for (const root of [...this.searches.keys()].slice(0, -MAX_CACHED_SEARCHES)) this.searches.delete(root)
  }
}

function remember<K, V>(answers: Map<K, V>, key: K, ask: () => V): V {
  let answer = answers.get(key)
  if (answer === undefined) answers.set(key, (answer = ask()))
  return answer
}
