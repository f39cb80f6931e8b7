// A start that costs more than the project's config allows.
import type { Agent } from '../../agent-kit/agent'
import { agentById } from '../../agents/select'
import { isIgnoredByGit } from '../../changes/moved-text'
import { ABSENT } from '../../disk/contents'
import { Place, withWrites } from '../../disk/place'
import { AgentView } from '../../preview/agent-view'
import { contextOf, type ContextItem } from '../../preview/context'
import { startupCostOf } from '../../preview/startup'
import { code, count, list, number } from '../../text/words'
import type { Audit } from '../audit'
import { impersonal } from '../impersonal'
import type { Report } from '../types'

const MAX_SOURCES = 3

interface Start {
  folder: string
  total: number
  isRough?: boolean
  items: ContextItem[]
}

export function* overBudget(audit: Audit): Iterable<Report | undefined> {
  const { budget } = audit.config
  if (!budget) return
  const top = asCloned(audit)
  for (const { agent } of audit.visitors) {
    const cap = budget.tokens.get(agent.id)
    if (cap === undefined) continue
    let worst: Start | undefined
    const measures: Report['measures'] = []
    for (const start of startsOf(audit, top, agent)) {
      yield
      if (start.total <= cap) continue
      // The agent's own lines hold paths, which grow when a folder only gets a longer name.
      const own = start.items.reduce((sum, { kind, tokens = 0 }) => (kind === 'wrapper' ? sum + tokens : sum), 0)
      measures.push({ folder: start.folder, size: start.total - own - cap })
      if (!worst || start.total > worst.total) worst = start
    }
    if (!worst) continue
    const details = detailsOf(audit, worst, cap, measures.length)
    yield {
      id: 'over-budget',
      agent: agent.id,
      path: budget.path,
      line: budget.line,
      folder: worst.folder,
      other: largestFirst(worst.items).find(({ path }) => path !== undefined)?.path,
      measures,
      isInSettings: true,
      title: (who) => `${who} starts over the project’s budget`,
      message: (who) => `${who} starts with ${details}`,
      advice: 'Shorten the largest sources, move sections to where they are read only when needed, or raise `budget`.',
    }
  }
}

/** The files that add to the agent's start in some folder where it is over its budget. */
export function filesOverBudget(audit: Audit, agent: string): string[] {
  const cap = audit.config.budget?.tokens.get(agent) ?? Infinity
  const paths = new Set<string>()
  for (const { total, items } of startsOf(audit, asCloned(audit), agentById(agent)))
    for (const { path, tokens } of total > cap ? items : []) if (path && tokens) paths.add(path)
  return [...paths]
}

function* startsOf({ index }: Audit, top: Place, agent: Agent): Iterable<Start> {
  const { countTokens } = top.machine
  if (!countTokens) throw new Error('A budget cannot be checked without a counter of tokens.')
  for (const folder of index.folders) {
    const view = new AgentView(agent, top.at(folder))
    const items = contextOf(view, countTokens)
    const { total, isRough } = startupCostOf(view, countTokens, items)
    yield { folder, total, isRough, items }
  }
}

/** The project as everyone has it: with no personal files, and without those of its own that git ignores. */
function asCloned({ top, index }: Audit): Place {
  const shared = new Place(impersonal(top.machine, top.cwd), top.cwd)
  const ignored = [...index.files.map(({ path }) => path), ...index.settings].filter((at) => isIgnoredByGit(top, at))
  const gone = ignored.map((at) => ({ path: top.canonical(at), after: ABSENT }))
  return gone.length > 0 ? new Place(withWrites(shared.machine, gone), top.cwd) : shared
}

function largestFirst(items: readonly ContextItem[]): ContextItem[] {
  return items.filter(({ tokens }) => tokens).sort((a, b) => (b.tokens ?? 0) - (a.tokens ?? 0))
}

function detailsOf(audit: Audit, { folder, total, isRough, items }: Start, cap: number, folders: number): string {
  const where = folder === audit.top.cwd ? 'at the project’s top' : `in ${audit.show(folder)}`
  const sources = largestSources(items).map(([name, tokens]) => `${name} (${number(tokens)})`)
  return [
    `${isRough ? 'roughly' : 'about'} ${count(total, 'token')} ${where}, ${number(total - cap)} over the budget of ${number(cap)}.`,
    `Largest: ${list(sources)}.`,
    ...(folders > 1 ? [`It is over in ${count(folders - 1, 'more folder')}.`] : []),
    ...(isRough ? ['Its exact text is not known, so this is estimated from its files.'] : []),
  ].join(' ')
}

/** Skills and sub-agents count as one source each, since they are many and small. */
function largestSources(items: readonly ContextItem[]): [name: string, tokens: number][] {
  const sources = new Map<string, number>()
  for (const { kind, part, name, tokens = 0 } of largestFirst(items)) {
    const listed =
      part === 'skills' ? 'the list of skills' : part === 'subAgents' ? 'the list of sub-agents' : undefined
    const source = listed ?? (kind === 'wrapper' ? 'the agent’s own lines' : code(name))
    sources.set(source, (sources.get(source) ?? 0) + tokens)
  }
  return [...sources].sort(([, a], [, b]) => b - a).slice(0, MAX_SOURCES)
}
