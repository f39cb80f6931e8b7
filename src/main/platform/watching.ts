// What the rest of the engine knows of watching. `FolderWatching` serves Linux, and `TreeWatching` macOS and Windows.

export interface WatchListener {
  /** `isStructural` is true when the entry was made, deleted or renamed. */
  changed(at: string, isStructural: boolean): void
  /** Some changes may have gone untold. */
  lookAgain?(): void
}

/** One listener's interest in the entries of some folders. What cannot be watched is left to the look on focus. */
export interface Watcher {
  readonly size: number
  watch(folder: string): void
  unwatch(folder: string): void
  release(isUnwanted: (folder: string) => boolean): void
}

export interface Trees {
  home: string
  /** The real paths of the folders in which the user works. */
  tops: string[]
}

export interface Watching {
  watcher(listener: WatchListener): Watcher
  /** `find` is called only on a system that watches whole trees. */
  setTrees(find: () => Trees): void
  /** Tries again what could not be watched. */
  retry(): void
  close(): void
}

/** Hears that a folder is not watched, with the system's code for why. */
export type Unwatched = (folder: string, code: string | undefined) => void

export const NO_WATCHES_LEFT = 'ENOSPC'

/** Tells the user of each cause once, however many folders it strikes. */
export function tellingOnce(tell: (text: string) => void): Unwatched {
  const told = new Set<string>()
  return (folder, code = 'no reason given') => {
    const cause = [NO_WATCHES_LEFT, 'EMFILE', 'ENFILE'].includes(code) ? NO_WATCHES_LEFT : code
    if (told.has(cause)) return
    told.add(cause)
    tell(
      cause === NO_WATCHES_LEFT
        ? 'There are no file watches left, so some changes show only when you come back to this window.'
        : `${folder} cannot be watched (${code}). Changes there, and in places like it, show only when you come back to this window.`,
    )
  }
}
