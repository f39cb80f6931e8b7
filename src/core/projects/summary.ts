import { isKnown } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import type { Task } from '../base/task'
import type { Place } from '../disk/place'
import type { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { tokensBySource, type CountTokens } from '../preview/cost'
import { startupCostOf } from '../preview/startup'
import { definitionAt, isAvailable } from '../preview/definitions'
import { isGuidance } from './project-index'
import type { Cell, FolderDetail, IndexedFile, Load, ProjectIndex, Reader } from './types'
import type { Visitor } from './visitor'

/** A cut in a personal file is marked once, where no project is, and not in every project. */
const isCut = (sources: readonly Source[], { files, cwd }: Place): boolean =>
  sources.some(({ fate, scope }) => fate === 'cut' && (scope !== 'personal' || !files.exists(cwd)))

/** The project's guidance files that are not empty. Links to one file count once. */
export function guidanceIn({ files }: ProjectIndex): Set<string> {
  return new Set(files.filter((file) => isGuidance(file) && file.kind !== 'memory' && file.size !== 0).map(identityOf))
}

export function* cellOf(visitor: Visitor, index: ProjectIndex, countTokens: CountTokens): Task<Cell> {
  const guidance = guidanceIn(index)
  const reached = new Set<string>()
  const atTop = visitor.viewIn(index.folders[0] ?? index.path)
  let cutIn: string | undefined
  for (const folder of index.folders) {
    const reading = visitor.readingIn(folder)
    for (const source of reading.sources) {
      if ((arrives(source) || (source.fate === 'listed' && source.role === 'rule')) && guidance.has(identityOf(source)))
        reached.add(identityOf(source))
    }
    const visits = [visitor.startedIn(folder), reading]
    if (visits.some(({ sources }) => isCut(sources, atTop.place))) cutIn ??= folder
    yield
  }
  return { ...tokensOf(atTop, countTokens), startup: startupCostOf(atTop, countTokens), reached: reached.size, cutIn }
}

function tokensOf(view: AgentView, countTokens: CountTokens): Pick<Cell, 'tokens' | 'personalTokens'> {
  if (!isKnown(view.agent, 'text')) return {}
  const pieces = view.guidance.preamble.segments.flatMap((segment) =>
    segment.kind === 'wrapper' ? [] : { text: segment.text, source: segment.file.path },
  )
  const bySource = tokensBySource(pieces, countTokens)
  const sum = (sources: Source[]): number => sources.reduce((total, { path }) => total + (bySource.get(path) ?? 0), 0)
  return {
    tokens: sum(view.sources().filter(({ scope }) => scope !== 'personal')),
    personalTokens: sum(view.sources().filter(({ scope }) => scope === 'personal')),
  }
}

/** A folder with each agent's load there, and its files with who reads them. */
export function folderDetail(
  visitors: readonly Visitor[],
  folder: string,
  files: readonly IndexedFile[],
  countTokens: CountTokens,
): FolderDetail {
  const views = visitors.map((visitor) => visitor.viewIn(folder))
  const loadOf = (view: AgentView): Load => ({
    tokens: tokensOf(view, countTokens).tokens,
    startup: startupCostOf(view, countTokens),
    limit: [...view.run.limits].sort((a, b) => b.used / b.max - a.used / a.max)[0],
    isCut: isCut(view.sources(), view.place),
  })
  return {
    path: folder,
    loads: Object.fromEntries(views.map((view) => [view.agent.id, loadOf(view)])),
    files: files.map((file) => ({
      ...file,
      readers: views.flatMap((view) => readerOf(view, file)),
    })),
  }
}

/** The agent as a reader of the file, if it gets it or is offered it. */
export function readerOf(view: AgentView, file: IndexedFile): Reader[] {
  const { id, name } = view.agent
  if (file.kind === 'skill' || file.kind === 'command') {
    const { found, prompts = [] } = view.skills()
    const paths = [...found.filter(({ state }) => state === 'offered' || state === 'explicit'), ...prompts]
    const isOffered = paths.some(({ path }) => path && view.place.files.realPath(path) === identityOf(file))
    return isOffered ? [{ agent: id, fate: 'listed', reason: `${name} offers it.` }] : []
  }
  if (file.kind === 'sub-agent' || file.kind === 'output-style') {
    const definition = definitionAt(view, file.path)
    if (!definition || !isAvailable(definition)) return []
    const { state, reason = `${name} offers it.` } = definition
    return [{ agent: id, fate: state === 'sent' ? 'sent' : 'listed', reason }]
  }
  const own = view.sources().filter((source) => identityOf(source) === identityOf(file))
  const source = own.find(({ fate }) => fate === 'sent' || fate === 'cut') ?? own.find(arrives)
  return source ? [{ agent: id, fate: source.fate, reason: source.reason }] : []
}
