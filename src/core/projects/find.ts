import type { PlatformPath } from 'node:path'
import { PASSED_OVER } from '../agents/names'
import type { Task } from '../base/task'
import { Failure, type Disk } from '../disk/disk'

const MAX_FIND_DEPTH = 6

// Where macOS and Windows keep applications' data in the home folder.
const SYSTEM_FOLDERS = new Set(['Library', 'AppData'])

// In lower case, the folders of the home folder in which people keep code.
const CODE_FOLDERS = new Set(
  'code codes coding dev developer development git github gitlab go ideaprojects programming project projects pycharmprojects repos repositories sites source sources src webstormprojects work workspace workspaces'.split(
    ' ',
  ),
)
// A look into one of these makes macOS ask for permission, or a cloud drive download.
const PRIVATE_FOLDER = /^(desktop|documents|downloads|movies|music|pictures|dropbox|google drive|icloud|onedrive)/i

export interface FindProgress {
  /** Filled as the search goes, so that it can be shown and cut short. */
  repositories: string[]
  foldersSeen: number
}

/**
 * Looks for repositories in a folder, nearest first. It does not look inside one, unless that is the folder itself.
 * With `isUsualOnly`, it finds those that lie in the folder itself, and searches only its usual folders for code.
 */
export function* findRepositories(
  disk: Pick<Disk, 'scan'>,
  path: PlatformPath,
  top: string,
  progress: FindProgress = { repositories: [], foldersSeen: 0 },
  isUsualOnly = false,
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
      const isUnusual = isUsualOnly && depth === 0 && !CODE_FOLDERS.has(name.toLowerCase())
      if (isUnusual && PRIVATE_FOLDER.test(name)) continue
      // A repository may be called `build`, so such a folder is looked at, but not searched.
      waiting.push({
        folder: path.join(folder, name),
        depth: isUnusual || PASSED_OVER.has(name) ? MAX_FIND_DEPTH : depth + 1,
      })
    }
    yield
  }
  return progress.repositories.sort()
}
