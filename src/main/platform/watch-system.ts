import fs from 'node:fs'

interface WatchEvents {
  /** The name is relative to the watched folder. It is null when the system has lost track. */
  changed(name: string | null, isStructural: boolean): void
  failed(error: NodeJS.ErrnoException): void
}

export interface SystemWatch {
  close(): void
}

/** The operating system's watches, which tests replace. */
export interface WatchSystem {
  platform: NodeJS.Platform
  /** Throws where the folder cannot be watched. */
  watch(folder: string, reach: 'folder' | 'tree', events: WatchEvents): SystemWatch
}

export const nodeWatchSystem: WatchSystem = {
  platform: process.platform,
  watch(folder, reach, events) {
    // A short name such as RUNNER~1 makes libuv abort the process at the first event.
    const long = process.platform === 'win32' ? fs.realpathSync.native(folder) : folder
    return fs
      .watch(long, { persistent: false, recursive: reach === 'tree' })
      .on('change', (kind, name) => events.changed(typeof name === 'string' ? name : null, kind === 'rename'))
      .on('error', (error) => events.failed(error))
  },
}
