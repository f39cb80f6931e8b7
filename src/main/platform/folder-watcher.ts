import fs from 'node:fs'
import path from 'node:path'
import { isWithin } from '../../core'

// A project takes 10 to 20.
const MAX_WATCHES = 20_000

export interface WatchListener {
  /** `isStructural` is true when the entry was made, deleted or renamed. */
  changed(at: string, isStructural: boolean): void
  /** A folder could not be watched, because of Foreword's limit or the system's. */
  exhausted(): void
}

/** Watches single folders, never trees. */
export class FolderWatcher {
  private readonly watches = new Map<string, fs.FSWatcher>()
  private refused = new Set<string>()

  constructor(
    private readonly listener: WatchListener,
    private readonly maxWatches = MAX_WATCHES,
  ) {}

  get size(): number {
    return this.watches.size
  }

  watch(folder: string): void {
    if (this.watches.has(folder) || this.refused.has(folder)) return
    if (this.watches.size >= this.maxWatches) return this.refuse(folder)
    try {
      const watch = fs.watch(folder, { persistent: false }, (kind, name) =>
        this.report(name ? path.join(folder, name) : folder, kind === 'rename'),
      )
      this.watches.set(
        folder,
        watch.on('error', () => this.report(folder, true)),
      )
    } catch (error) {
      // A folder that is gone or forbidden needs no watch: its parent's will tell when that changes.
      if (['ENOSPC', 'EMFILE', 'ENFILE'].includes((error as NodeJS.ErrnoException).code ?? '')) this.refuse(folder)
    }
  }

  /** The folders for which there was no watch left. They are not tried again until this is called. */
  takeRefused(): Set<string> {
    const { refused } = this
    this.refused = new Set()
    return refused
  }

  unwatch(folder: string): void {
    this.watches.get(folder)?.close()
    this.watches.delete(folder)
  }

  release(isUnwanted: (folder: string) => boolean): void {
    for (const folder of this.watches.keys()) if (isUnwanted(folder)) this.unwatch(folder)
  }

  private refuse(folder: string): void {
    this.refused.add(folder)
    this.listener.exhausted()
  }

  private report(at: string, isStructural: boolean): void {
    // A watch follows the folder that was moved or deleted, not the one that takes its name.
    if (isStructural && this.watches.has(at)) this.release((folder) => isWithin(path, at, folder))
    this.listener.changed(at, isStructural)
  }
}
