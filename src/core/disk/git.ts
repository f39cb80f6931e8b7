import type { Files } from './files'
import { ancestors } from './paths'

export interface Repository {
  /** The top of this checkout, links resolved. */
  top: string
  /** The folder that holds this checkout's `HEAD`. */
  gitFolder: string
  /** The folder that holds objects and `info/exclude`, which linked worktrees share. */
  commonFolder: string
  /** The top of the main checkout: differs from `top` in a linked worktree. */
  main: string
}

/** The repository that `git rev-parse --show-toplevel` would name, found without running git. */
export function findRepository(files: Files, folder: string): Repository | undefined {
  const { path } = files
  for (const top of ancestors(path, files.realPath(folder) ?? folder)) {
    const repository = repositoryAt(files, top)
    if (repository) return repository
    // Git passes over a `.git` folder that is not valid, but fails on such a file, and inside `.git` itself.
    if (files.isFile(path.join(top, '.git')) || path.basename(top) === '.git') return undefined
  }
  return undefined
}

/** The repository whose checkout begins exactly at `top`. */
export function repositoryAt(files: Files, top: string): Repository | undefined {
  const { path } = files
  const marker = path.join(top, '.git')
  const pointer = files.isFolder(marker) ? marker : /^gitdir: (.+)/.exec(files.text(marker) ?? '')?.[1]
  const gitFolder = pointer && files.realPath(path.resolve(top, pointer))
  if (!gitFolder || !/^(ref:\s*refs\/|[0-9a-f]{40})/i.test(files.text(path.join(gitFolder, 'HEAD')) ?? ''))
    return undefined

  const shared = files.text(path.join(gitFolder, 'commondir'))?.trim()
  const commonFolder = shared ? path.resolve(gitFolder, shared) : gitFolder
  if (!['objects', 'refs'].every((name) => files.isFolder(path.join(commonFolder, name)))) return undefined
  const hasMainCheckout = shared && path.basename(commonFolder) === '.git'
  return { top, gitFolder, commonFolder, main: hasMainCheckout ? path.dirname(commonFolder) : top }
}

/** The branch that is checked out, or the start of the commit if there is none. */
export function branchOf(files: Files, { gitFolder }: Repository): string {
  const head = files.text(files.path.join(gitFolder, 'HEAD'))?.trim() ?? ''
  return /^ref:\s*refs\/(?:heads\/)?(.+)/.exec(head)?.[1] ?? head.slice(0, 7)
}
