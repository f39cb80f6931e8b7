import type { PlatformPath } from 'node:path'
import { PLAIN_NAME, toolFolders } from '../agents/names'
import { Failure, type Disk } from '../disk/disk'
import type { Pausable } from '../pausable'
import type { Project } from './types'

export const MAX_CRAWLED_ENTRIES = 2_000_000

/** Dependencies and build output hold other people's guidance, or copies. */
export const PASSED_OVER: ReadonlySet<string> = new Set([
  ...['node_modules', 'bower_components', 'vendor', 'Pods', 'venv', 'site-packages', '__pycache__'],
  ...['dist', 'build', '_build', 'out', 'target', 'coverage'],
])

export interface Crawl {
  /** The files and links that may matter, from the top and written with `/`. */
  candidates: string[]
  unreadable: string[]
  isComplete: boolean
}

/** Lists a project's folders and reads no file. Links are never followed, and ignore files play no part. */
export function* crawl(
  disk: Pick<Disk, 'entries'>,
  path: PlatformPath,
  { path: top, exclude }: Pick<Project, 'path' | 'exclude'>,
  isInToolFolder = false,
): Pausable<Crawl> {
  const result: Crawl = { candidates: [], unreadable: [], isComplete: true }
  const excluded = new Set(exclude)
  const waiting = [{ at: top, prefix: '', isTool: isInToolFolder }]
  let seen = 0
  // Breadth first, so that a crawl which reaches the cap has seen the folders that matter most.
  for (const { at, prefix, isTool } of waiting) {
    if (seen > MAX_CRAWLED_ENTRIES) return { ...result, isComplete: false }
    const entries = disk.entries(at)
    if (entries instanceof Failure) {
      if (entries.code !== 'missing') result.unreadable.push(prefix.slice(0, -1))
      continue
    }
    seen += entries.length
    const inside = at.endsWith(path.sep) ? at : at + path.sep
    for (const { name, kind } of entries) {
      if (kind !== 'folder') {
        const matters =
          PLAIN_NAME.test(name) || name === '.git' || (kind === 'link' && (isTool || toolFolders.has(name)))
        if (matters || (isTool && /\.(mdc?|jsonc?|toml)$/i.test(name))) result.candidates.push(prefix + name)
      } else if (enters(name, isTool) && !excluded.has(prefix + name)) {
        // A tool may keep whole checkouts in its folder.
        if (isTool && name === 'worktrees') continue
        waiting.push({ at: inside + name, prefix: `${prefix}${name}/`, isTool: isTool || toolFolders.has(name) })
      }
    }
    yield
  }
  result.candidates.sort()
  return result
}

/** Inside a tool's folder, `build` is the name of a skill. */
function enters(name: string, isTool: boolean): boolean {
  if (name.startsWith('.')) return toolFolders.has(name)
  return isTool ? name !== 'node_modules' : !PASSED_OVER.has(name)
}
