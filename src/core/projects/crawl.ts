import type { PlatformPath } from 'node:path'
import { PASSED_OVER, PLAIN_NAME, isToolFolder } from '../agents/names'
import { isLocalVariant, isNearName } from '../agents/near-names'
import type { Task } from '../base/task'
import { Failure, type Disk } from '../disk/disk'
import type { Project } from './types'

export const MAX_CRAWLED_ENTRIES = 2_000_000

export interface Crawl {
  /** The files and links that may matter, from the top and written with `/`. */
  candidates: string[]
  unreadable: string[]
  isComplete: boolean
  /** The folders that it was told to pass over. */
  exclude: readonly string[]
  /** How many entries it saw. */
  size: number
}

/** Lists a project's folders and reads no file. Links are never followed, and ignore files play no part. */
export function* crawl(
  disk: Pick<Disk, 'scan'>,
  path: PlatformPath,
  { path: top, exclude }: Pick<Project, 'path' | 'exclude'>,
  isInToolFolder = false,
): Task<Crawl> {
  const result: Crawl = { candidates: [], unreadable: [], isComplete: true, exclude, size: 0 }
  const excluded = new Set(exclude)
  const waiting = [{ at: top, prefix: '', isTool: isInToolFolder }]
  // Breadth first, so that a crawl which reaches the cap has seen the folders that matter most.
  for (const { at, prefix, isTool } of waiting) {
    if (result.size > MAX_CRAWLED_ENTRIES) return { ...result, isComplete: false }
    const entries = disk.scan(at)
    if (entries instanceof Failure) {
      if (entries.code !== 'missing') result.unreadable.push(prefix.slice(0, -1))
      continue
    }
    result.size += entries.length
    const inside = at.endsWith(path.sep) ? at : at + path.sep
    for (const { name, kind } of entries) {
      if (kind !== 'folder') {
        const matters = PLAIN_NAME.test(name) || name === '.git' || (kind === 'link' && (isTool || isToolFolder(name)))
        if (matters || isNearName(name) || isLocalVariant(name) || (isTool && mattersInToolFolder(prefix, name)))
          result.candidates.push(prefix + name)
      } else if (enters(name, isTool) && !excluded.has(prefix + name)) {
        waiting.push({ at: inside + name, prefix: `${prefix}${name}/`, isTool: isTool || isToolFolder(name) })
      }
    }
    yield
  }
  result.candidates.sort()
  return result
}

/** Text with a wrong ending may be misplaced guidance, but a skill can bundle any amount of it. */
function mattersInToolFolder(prefix: string, name: string): boolean {
  if (/\.(mdc?|jsonc?|toml)$|^rules$/i.test(name)) return true
  return /\.(txt|markdown|mdx)$/i.test(name) && (!prefix.includes('skills/') || /^skills?\./i.test(name))
}

/** Inside a tool's folder, `build` is the name of a skill. */
function enters(name: string, isTool: boolean): boolean {
  if (name.startsWith('.')) return isToolFolder(name)
  // A tool may keep whole checkouts in its folder.
  return isTool ? name !== 'node_modules' && name !== 'worktrees' : !PASSED_OVER.has(name)
}

/** Whether a crawl goes into the folder of this path, given from the top and written with `/`. */
export function wouldFind({ exclude }: Crawl, relative: string): boolean {
  const folders = relative.split('/').slice(0, -1)
  return folders.every((name, depth) => {
    const isTool = folders.slice(0, depth).some(isToolFolder)
    return enters(name, isTool) && !exclude.includes(folders.slice(0, depth + 1).join('/'))
  })
}
