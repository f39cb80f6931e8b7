import { failed } from '../agent-kit/verdicts'
import { folderGovernedBy, isAmongProjectPlugins, isEditorSettings, kindOf } from '../agents/names'
import { runTask, type Task } from '../base/task'
import { Failure, type Disk } from '../disk/disk'
import type { Files } from '../disk/files'
import { branchOf, repositoryAt, type Repository } from '../disk/git'
import { ancestors, slashRelative } from '../disk/paths'
import { isPlainlyInPlace, mayBeStray } from '../preview/stray-paths'
import { code, count, list, number } from '../text/words'
import { crawl, MAX_CRAWLED_ENTRIES, type Crawl } from './crawl'
import { importsOf } from './imports'
import type { FileKind, IndexedFile, ProjectIndex } from './types'

const MAX_LINKED_ENTRIES = 20_000
const FIXTURES = /(^|\/)(_*(test[-_]?)?fixtures?_*|test[-_]?data|__mocks__|__snapshots__)\//i

/** Makes sense of a crawl. Candidates that have gone since are left out. */
export function indexProject(files: Files, top: string, found: Crawl): ProjectIndex {
  return runTask(indexingProject(files, top, found))
}

/** The same, as work that can pause. */
export function* indexingProject(
  files: Files,
  top: string,
  found: Crawl,
  isForOthers: (slashed: string) => boolean = () => false,
): Task<ProjectIndex> {
  const { path } = files
  const trouble = troubleWith(files, top)
  if (trouble) return { path: top, ...trouble, files: [], settings: [], brokenLinks: [], folders: [] }

  // The steps below then find each candidate in the cache.
  for (const relative of found.candidates) {
    files.stat(path.join(top, relative))
    yield
  }
  const candidates = withLinkedFolders(files, top, withoutWorktrees(files, top, found.candidates))
  const present = candidates.flatMap((relative) => {
    const [kind, at] = [kindOf(relative), path.join(top, relative)]
    return kind && files.isPresent(at) ? { at, kind, relative } : []
  })
  const named = present.filter(({ relative, kind }) => kind === 'settings' || !isForOthers(relative))
  const skillFolders = new Set(present.flatMap(({ kind, at }) => (kind === 'skill' ? path.dirname(at) : [])))
  const isAside = ({ at, kind, relative }: (typeof named)[number]): boolean =>
    FIXTURES.test(relative) ||
    isAmongProjectPlugins(relative) ||
    (kind !== 'skill' && ancestors(path, path.dirname(at)).some((folder) => folder !== top && skillFolders.has(folder)))

  yield
  const asFile = (each: (typeof named)[number]): IndexedFile | [] =>
    each.kind === 'settings'
      ? []
      : { ...indexedFile(files, top, each.at, each.kind), isAside: isAside(each) || undefined }
  const own = named.flatMap(asFile)
  const importers = own.filter((file) => isGuidance(file)).map((file) => file.path)
  for (const importer of importers) {
    files.open(importer)
    yield
  }
  const known = new Set(own.map((file) => file.path))
  const imports = importsOf(files, top, importers).filter((at) => !known.has(at))
  // A skill that lies in no tool's folder is a product of the project, and makes no place to start.
  const starts = named
    .filter((each) => !isAside(each) && (each.kind !== 'skill' || /(^|\/)\./.test(each.relative)))
    .filter(({ relative }) => !isEditorSettings(relative) && !isForOthers(relative))
  const repository = repositoryAt(files, top)
  yield
  return {
    path: top,
    state: 'ready',
    problem: gapsIn(found),
    worktreeOf: repository && worktreeOf(repository),
    branch: repository && branchOf(files, repository),
    files: [...own, ...imports.map((at) => indexedFile(files, top, at, 'import'))],
    forOthers: present.filter(({ relative }) => isForOthers(relative)).flatMap(asFile),
    settings: named.flatMap(({ kind, at }) => (kind === 'settings' ? at : [])),
    brokenLinks: found.candidates
      .filter((relative) => !FIXTURES.test(relative))
      .map((relative) => path.join(top, relative))
      .filter((at) => files.isLink(at) && !files.exists(at)),
    strays: candidates
      .filter(
        (relative) =>
          mayBeStray(relative) && !isPlainlyInPlace(relative, (folder) => skillFolders.has(path.join(top, folder))),
      )
      .filter((relative) => !FIXTURES.test(relative) && !isAmongProjectPlugins(relative))
      .map((relative) => path.join(top, relative)),
    folders: [...new Set([top, ...starts.map(({ at }) => folderGovernedBy(files, top, at)).sort()])],
  }
}

export function indexedFile(files: Files, top: string, at: string, kind: FileKind): IndexedFile {
  const [stat, realPath] = [files.stat(at), files.realPath(at)]
  return {
    path: at,
    kind,
    folder: folderGovernedBy(files, top, at),
    size: stat instanceof Failure || stat.kind !== 'file' ? undefined : stat.size,
    realPath: realPath === at ? undefined : realPath,
  }
}

/** Whether a file's text is meant to reach a model unasked, as a skill's or a fixture's is not. */
export function isGuidance({ kind, isAside }: IndexedFile): boolean {
  return !['skill', 'command', 'sub-agent', 'output-style'].includes(kind) && !isAside
}

function troubleWith(files: Files, top: string): Pick<ProjectIndex, 'state' | 'problem'> | undefined {
  const entries = files.entries(top)
  if (!(entries instanceof Failure)) {
    return entries.length > 0
      ? undefined
      : { state: 'empty', problem: 'The folder is empty. Its disk may not be mounted.' }
  }
  return ['missing', 'not-a-folder', 'dangling'].includes(entries.code)
    ? { state: 'missing', problem: 'The folder is not there. It was moved or deleted, or its disk is not mounted.' }
    : { state: 'unreadable', problem: failed(entries).reason }
}

function gapsIn({ unreadable, isComplete }: Crawl): string | undefined {
  if (!isComplete) return `Foreword stopped after ${number(MAX_CRAWLED_ENTRIES)} entries. Exclude its largest folders.`
  if (unreadable.length === 0) return undefined
  const more = unreadable.length > 3 ? [count(unreadable.length - 3, 'more folder')] : []
  return `${list([...unreadable.slice(0, 3).map(code), ...more])} cannot be read.`
}

/** For a linked worktree: its main checkout, or else the bare repository. */
function worktreeOf({ top, main, gitFolder, commonFolder }: Repository): string | undefined {
  return gitFolder === commonFolder ? undefined : main === top ? commonFolder : main
}

/** A worktree inside its checkout is a project of its own, and would double every file. */
function withoutWorktrees(files: Files, top: string, candidates: readonly string[]): string[] {
  const worktrees = candidates
    .filter((relative) => relative.endsWith('/.git'))
    .filter((relative) => {
      const inner = repositoryAt(files, files.path.join(top, relative, '..'))
      return inner && worktreeOf(inner)
    })
    .map((relative) => relative.slice(0, -'.git'.length))
  return candidates.filter((relative) => !worktrees.some((worktree) => relative.startsWith(worktree)))
}

/** Skills and rules are often shared by a link to their folder. What lies behind it is found under the link's name. */
function withLinkedFolders(files: Files, top: string, candidates: readonly string[]): string[] {
  const { path } = files
  const all = [...candidates]
  let budget = MAX_LINKED_ENTRIES
  const scan: Disk['scan'] = (folder) => {
    const listing = budget > 0 ? files.entries(folder) : []
    if (listing instanceof Failure) return listing
    budget -= listing.length + 1
    return listing
  }
  for (const relative of all) {
    const at = path.join(top, relative)
    const real = files.isLink(at) && files.isFolder(at) ? files.realPath(at) : undefined
    if (!real || ancestors(path, path.dirname(at)).some((above) => files.realPath(above) === real)) continue
    const behind = runTask(crawl({ scan }, path, { path: at, exclude: [] }, true))
    all.push(...behind.candidates.map((inner) => slashRelative(path, top, path.join(at, inner))))
  }
  return all
}
