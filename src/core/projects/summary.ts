import type { Pausable } from '../pausable'
import { tokensBySource, type CountTokens } from '../preview/cost'
import type { Look } from '../preview/look'
import type { Source } from '../preview/types'
import { arrives, identityOf, type Coverage } from './coverage'
import { isGuidance } from './project-index'
import type { Cell, FolderDetail, IndexedFile, Load, ProjectIndex, Reader } from './types'

/** A cut in a personal file is marked once, where no project is, and not in every project. */
const isCut = (look: Look): boolean =>
  look
    .sources()
    .some(({ fate, scope }) => fate === 'cut' && (scope !== 'personal' || !look.place.files.exists(look.place.cwd)))

/** The project's guidance files that are not empty. Links to one file count once. */
export function guidanceIn({ files }: ProjectIndex): Set<string> {
  return new Set(files.filter((file) => isGuidance(file) && file.kind !== 'memory' && file.size !== 0).map(identityOf))
}

export function* cellOf(coverage: Coverage, index: ProjectIndex, countTokens: CountTokens): Pausable<Cell> {
  const guidance = guidanceIn(index)
  const reached = new Set<string>()
  let cutIn: string | undefined
  for (const folder of index.folders) {
    const reading = coverage.readingIn(folder)
    for (const source of reading.sources()) {
      if ((arrives(source) || (source.fate === 'listed' && source.role === 'rule')) && guidance.has(identityOf(source)))
        reached.add(identityOf(source))
    }
    if (cutIn === undefined && (isCut(coverage.startedIn(folder)) || isCut(reading))) cutIn = folder
    yield
  }
  return { ...tokensOf(coverage.startedIn(index.folders[0] ?? index.path), countTokens), reached: reached.size, cutIn }
}

function tokensOf(look: Look, countTokens: CountTokens): Pick<Cell, 'tokens' | 'personalTokens'> {
  if (look.agent.facts.evidence === 'docs') return {}
  const pieces = look.guidance.preamble.segments.flatMap((segment) =>
    segment.kind === 'wrapper' ? [] : { text: segment.text, source: segment.file.path },
  )
  const bySource = tokensBySource(pieces, countTokens)
  const sum = (sources: Source[]): number => sources.reduce((total, { path }) => total + (bySource.get(path) ?? 0), 0)
  return {
    tokens: sum(look.sources().filter(({ scope }) => scope !== 'personal')),
    personalTokens: sum(look.sources().filter(({ scope }) => scope === 'personal')),
  }
}

/** A folder with each agent's load there, and its files with who reads them. */
export function folderDetail(
  coverages: readonly Coverage[],
  folder: string,
  files: readonly IndexedFile[],
  countTokens: CountTokens,
): FolderDetail {
  const loadOf = (look: Look): Load => ({
    tokens: tokensOf(look, countTokens).tokens,
    limit: [...look.run.limits].sort((a, b) => b.used / b.max - a.used / a.max)[0],
    isCut: isCut(look),
  })
  return {
    path: folder,
    loads: Object.fromEntries(coverages.map((each) => [each.agent.id, loadOf(each.startedIn(folder))])),
    files: files.map((file) => ({
      ...file,
      readers: coverages.flatMap((each) => readerOf(each.startedIn(folder), file)),
    })),
  }
}

/** The agent as a reader of the file, if it gets it or is offered it. */
export function readerOf(look: Look, file: IndexedFile): Reader[] {
  const { id, name } = look.agent
  if (file.kind === 'skill' || file.kind === 'command') {
    const { found, prompts = [] } = look.skills()
    const paths = [...found.filter(({ state }) => state === 'offered' || state === 'explicit'), ...prompts]
    const isOffered = paths.some(({ path }) => path && look.place.files.realPath(path) === identityOf(file))
    return isOffered ? [{ agent: id, fate: 'listed', reason: `${name} offers it.` }] : []
  }
  const own = look.sources().filter((source) => identityOf(source) === identityOf(file))
  const source = own.find(({ fate }) => fate === 'sent' || fate === 'cut') ?? own.find(arrives)
  return source ? [{ agent: id, fate: source.fate, reason: source.reason }] : []
}
