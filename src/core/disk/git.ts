import { headIn, type HeadRecord } from '../formats/reftable'
import type { SourceFile } from '../text/source-file'
import { Failure } from './disk'
import type { Files } from './files'
import { ancestors } from './paths'

// What the file holds when the real HEAD is in a reftable.
const REFTABLE_HEAD = 'ref: refs/heads/.invalid'
const MAX_REFTABLES = 200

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

/** The branch that is checked out, or the start of the commit if there is none. Undefined if it cannot be told. */
export function branchOf(files: Files, repository: Repository): string | undefined {
  const head = headOf(files, repository)
  return head && (/^ref:\s*refs\/(?:heads\/)?(.+)/.exec(head)?.[1] ?? head.slice(0, 7))
}

/** What HEAD holds: `ref: refs/heads/main`, or a commit's id. */
export function headOf(files: Files, repository: Repository): string | undefined {
  const written = files.text(files.path.join(repository.gitFolder, 'HEAD'))?.trim()
  return written === REFTABLE_HEAD ? reftableHead(files, repository)?.value : written
}

/** In a repository that keeps its refs in reftables, the newest record of HEAD and the table that holds it. */
export function reftableHead(
  files: Files,
  { gitFolder }: Repository,
): (HeadRecord & { table: SourceFile }) | undefined {
  const inFolder = (name: string): string => files.path.join(gitFolder, 'reftable', files.path.basename(name))
  const names = files.text(inFolder('tables.list'))?.split('\n').filter(Boolean) ?? []
  for (const name of names.reverse().slice(0, MAX_REFTABLES)) {
    const table = files.open(inFolder(name))
    // An older table would tell of an older HEAD.
    if (table instanceof Failure) return undefined
    const head = headIn(table.bytes)
    if (head !== 'absent') return head && { ...head, table }
  }
  return undefined
}
