import type { PlatformPath } from 'node:path'
import { PASSED_OVER } from '../agents/names'
import type { Task } from '../base/task'
import { Failure, type Disk } from '../disk/disk'

const MAX_FIND_DEPTH = 6

// Where macOS and Windows keep applications' data in the home folder.
const SYSTEM_FOLDERS = new Set(['Library', 'AppData'])

export interface FindProgress {
  /** Filled as the search goes, so that it can be shown and cut short. */
  repositories: string[]
  foldersSeen: number
}

/** Looks for repositories in a folder, nearest first. It does not look inside one, unless that is the folder itself. */
export function* findRepositories(
  disk: Pick<Disk, 'scan'>,
  path: PlatformPath,
  top: string,
  progress: FindProgress = { repositories: [], foldersSeen: 0 },
): Task<string[]> {
  const waiting = [{ folder: top, depth: 0 }]
  for (const { folder, depth } of waiting) {
    const entries = disk.scan(folder)
    progress.foldersSeen++
    if (entries instanceof Failure) continue
    // A folder with a `.bare` repository holds worktrees, and is not a checkout itself.
    const isRepository = entries.some(({ name }) => name === '.git') && !entries.some(({ name }) => name === '.bare')
    if (isRepository) progress.repositories.push(folder)
    if (depth === MAX_FIND_DEPTH || (isRepository && depth > 0)) continue
    for (const { name, kind } of entries) {
      if (kind !== 'folder' || name.startsWith('.') || (depth === 0 && SYSTEM_FOLDERS.has(name))) continue
      // A repository may be called `build`, so such a folder is looked at, but not searched.
      waiting.push({ folder: path.join(folder, name), depth: PASSED_OVER.has(name) ? MAX_FIND_DEPTH : depth + 1 })
    }
    yield
  }
  return progress.repositories.sort()
}
