// When each agent would get a moved section, as its preview of the overlay shows.
import { isKnown, type Agent } from '../../agent-kit/agent'
import { kindOf } from '../../agents/names'
import { groupBy } from '../../base/group-by'
import type { Place } from '../../disk/place'
import { exampleMatching } from '../../findings/audit'
import { AgentView } from '../../preview/agent-view'
import { arrives, identityOf, reaches } from '../../preview/arrival'
import { visitOf } from '../../projects/visit'
import { code, count, list } from '../../text/words'
import { homeOf, subfolderOf, type Setting } from './destinations'
import type { Range } from './links'
import type { Moved } from './move'

const AS_NOW = 'never, the same as now'

export interface Arrival {
  agent: string
  /** It is sent in some case, `in-part` for a limit, offered for the model to pick, only linked to, or none of these. */
  how: 'sent' | 'in-part' | 'offered' | 'linked' | 'never'
  /** A few words that follow "gets it". */
  when: string
  /** The agent's own account of the new file, where that says more. */
  reason?: string
  /** The agent does not get the text now either. */
  isAsNow?: boolean
}

/** How much of a range of a file the model gets. */
function shareSent(view: AgentView, real: string, { from, to }: Range): 'all' | 'some' | undefined {
  const own = visitOf(view, new Map()).sources.filter((source) => identityOf(source) === real)
  if (!isKnown(view.agent, 'text')) return own.some(({ fate }) => fate === 'sent') ? 'all' : undefined
  const source = own.find(({ sentRanges }) => sentRanges.some(([start, end]) => start < to && end > from))
  if (!source) return undefined
  return source.fate === 'cut' && !source.sentRanges.some(([, end]) => end >= to) ? 'some' : 'all'
}

/** The ways to meet the moved text, other than at the start. */
function casesOf(
  setting: Setting,
  place: Place,
  agent: Agent,
  { source, to }: Moved,
): [words: string, view: AgentView][] {
  const { path } = place
  if (to.kind === 'folder') {
    const folder = subfolderOf(setting, source, to.folder)
    const shown = code(place.show(folder))
    const reading = new AgentView(agent, place.at(homeOf(setting, source)), path.join(folder, 'any-file'))
    return [
      [`when started in ${shown}`, new AgentView(agent, place.at(folder))],
      [`on reading a file in ${shown}`, reading],
    ]
  }
  if (to.kind !== 'rule') return []
  const reading = new AgentView(agent, place, path.join(place.cwd, exampleFor(to.pattern)))
  return [[`on reading a file that matches ${code(to.pattern.trim())}`, reading]]
}

/** A made-up file for the first pattern of a list. */
function exampleFor(patterns: string): string {
  const [first = ''] = exampleMatching(patterns.trim().replace(/\[(\w)[^\]]*\]/g, '$1')).split(',')
  return first.endsWith('/') ? `${first}x` : first
}

/** Sentences on the other files that an agent gets whole now, and would not. A new file can hide one, or crowd it out. */
export function lossesOf(setting: Setting, after: Place, moved: Moved): string[] {
  const whole = (view: AgentView): string[] =>
    view.sources().flatMap((each) => (arrives(each) && each.fate !== 'cut' ? identityOf(each) : []))
  const losses = setting.agents.flatMap((agent) => {
    const later = casesOf(setting, after, agent, moved).map(([, view]) => whole(view))
    const lost = casesOf(setting, setting.top, agent, moved).flatMap(([, view], index) =>
      whole(view).filter((real) => real !== moved.target && !later[index]?.includes(real)),
    )
    return [...new Set(lost)].map((real) => ({ real, name: agent.name }))
  })
  return [...groupBy(losses, ({ real }) => real)].map(
    ([real, alike]) =>
      `${list(alike.map(({ name }) => name))} would no longer get all of ${code(after.show(real))} there.`,
  )
}

/** `after` is the setting's top, with the move made. */
export function arrivalOf(setting: Setting, after: Place, agent: Agent, moved: Moved): Arrival {
  const { source, to, target, range, pointer } = moved
  const home = homeOf(setting, source)
  const atHome = new AgentView(agent, after.at(home))
  const cases = casesOf(setting, after, agent, moved)
  const met = shareSent(atHome, target, range)
    ? [['at the start', atHome] as const]
    : cases.filter(([, view]) => shareSent(view, target, range))
  if (met.length > 0) {
    // Only a folder has two cases, and its path can be long.
    const when = met.map(([words], index) => (index === 0 ? words : 'on reading a file there')).join(', or ')
    const isWhole = met.every(([, view]) => shareSent(view, target, range) === 'all')
    return { agent: agent.id, how: isWhole ? 'sent' : 'in-part', when: isWhole ? when : `only in part, ${when}` }
  }

  const nearest = cases[to.kind === 'folder' ? 0 : cases.length - 1]?.[1] ?? atHome
  const verdict = nearest.sources().find((each) => identityOf(each) === target) ?? nearest.verdictOn(target)
  let reason = to.kind === 'page' ? undefined : verdict.reason
  // Where the agent's matching is modelled, a rule that still waits after the read is one that its pattern misses.
  const isMissed = to.kind === 'rule' && verdict.fate === 'on-read' && isKnown(agent, 'text')
  if (to.kind === 'rule' && reaches(verdict) && !isMissed)
    return { agent: agent.id, how: 'offered', when: `as a rule for ${code(to.pattern.trim())}`, reason }
  if (to.kind === 'skill') {
    const skill = atHome.skills().found.find((each) => each.path && after.files.realPath(each.path) === target)
    if (skill?.state === 'offered') return { agent: agent.id, how: 'offered', when: 'when the skill is picked' }
    reason = skill?.reason ?? `${agent.name} does not look for skills there.`
  }
  const isLinkSent = isKnown(agent, 'text')
    ? shareSent(atHome, source.realPath, pointer) === 'all'
    : atHome.sources().some((each) => identityOf(each) === source.realPath && arrives(each))
  const hasLink = isLinkSent || waitsToBeSent(atHome, source.realPath)
  const miss = isMissed
    ? `. The pattern does not match ${code(after.path.normalize(exampleFor(to.pattern)))} for it`
    : ''
  if (hasLink) return { agent: agent.id, how: 'linked', when: `only if the model follows the link${miss}`, reason }
  const why = atHome.verdictOn(source.path, setting.isPersonal)
  const isAsNow = !wasSent(setting, agent, moved)
  const when = isAsNow ? AS_NOW : 'never, as the link is not sent either'
  return { agent: agent.id, how: 'never', when, reason: why.reason, isAsNow }
}

/** As a scoped rule does, or a skill, a command or a sub-agent. */
function waitsToBeSent(view: AgentView, real: string): boolean {
  if (
    view
      .sources()
      .some((each) => identityOf(each) === real && ['on-read', 'listed'].includes(each.fate) && reaches(each))
  )
    return true
  const { files, path } = view.place
  // The search for skills is slow, and a guidance file is none.
  if (kindOf(real.replaceAll(path.sep, '/')) === 'guidance') return false
  return [...view.skills().found, ...view.extras().extras].some(
    (each) => ['offered', 'explicit', 'sent'].includes(each.state) && each.path && files.realPath(each.path) === real,
  )
}

function wasSent(setting: Setting, agent: Agent, { source, section }: Moved): boolean {
  const view = new AgentView(agent, setting.top.at(homeOf(setting, source)))
  return shareSent(view, source.realPath, section) !== undefined || waitsToBeSent(view, source.realPath)
}

/** Sentences for a review. Agents of which the same is true share one. Text that an agent never got is no news. */
export function arrivalNotes(setting: Setting, after: Place, moved: readonly Moved[]): string[] {
  const facts = setting.agents.flatMap((agent) => {
    const arrivals = moved.map((each) => arrivalOf(setting, after, agent, each)).filter(({ isAsNow }) => !isAsNow)
    return [...groupBy(arrivals, ({ when }) => when)].map(([when, { length }]) => {
      const what = length === moved.length ? 'the moved text' : `${length} of the ${count(moved.length, 'section')}`
      const others = moved.length - length
      const rest = others > 0 && length === arrivals.length ? `, and the other ${others} ${AS_NOW}` : ''
      return { name: agent.name, words: `${what} ${when}${rest}` }
    })
  })
  return [...groupBy(facts, ({ words }) => words)].map(
    ([words, alike]) => `${list(alike.map(({ name }) => name))} get${alike.length === 1 ? 's' : ''} ${words}.`,
  )
}
