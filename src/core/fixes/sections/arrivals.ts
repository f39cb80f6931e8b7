// When each agent would get a moved section, as its preview of the overlay shows.
import { isKnown, type Agent } from '../../agent-kit/agent'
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

export interface Arrival {
  agent: string
  /** It is sent in some case, `in-part` for a limit, offered for the model to pick, only linked to, or none of these. */
  how: 'sent' | 'in-part' | 'offered' | 'linked' | 'never'
  /** A few words that follow "gets it". */
  when: string
  /** The agent's own account of the new file, where that says more. */
  reason?: string
}

/** How much of a range of a file the model gets. */
function shareSent(view: AgentView, real: string, { from, to }: Range): 'all' | 'some' | undefined {
  const own = visitOf(view, new Map()).sources.filter((source) => identityOf(source) === real)
  if (!isKnown(view.agent, 'text')) return own.some(({ fate }) => fate === 'sent') ? 'all' : undefined
  const source = own.find(({ sentRanges }) => sentRanges.some(([start, end]) => start < to && end > from))
  if (!source) return undefined
  return source.fate === 'cut' && !source.sentRanges.some(([, end]) => end >= to) ? 'some' : 'all'
}

/** `after` is the setting's top, with the move made. */
export function arrivalOf(setting: Setting, after: Place, agent: Agent, moved: Moved): Arrival {
  const { source, to, target, range, pointer } = moved
  const { path } = after
  const home = homeOf(setting, source)
  const atHome = new AgentView(agent, after.at(home))
  const cases: [words: string, view: AgentView][] = []
  if (to.kind === 'folder') {
    const folder = subfolderOf(setting, source, to.folder)
    const shown = code(after.show(folder))
    cases.push([`when started in ${shown}`, new AgentView(agent, after.at(folder))])
    cases.push([`on reading a file in ${shown}`, new AgentView(agent, after.at(home), path.join(folder, 'any-file'))])
  }
  if (to.kind === 'rule') {
    const example = path.join(after.cwd, exampleMatching(to.pattern.trim()))
    cases.push([`on reading a file that matches ${code(to.pattern.trim())}`, new AgentView(agent, after, example)])
  }

  const met = shareSent(atHome, target, range)
    ? [['at the start', atHome] as const]
    : cases.filter(([, view]) => shareSent(view, target, range))
  if (met.length > 0) {
    const when = met.map(([words]) => words).join(', or ')
    const isWhole = met.every(([, view]) => shareSent(view, target, range) === 'all')
    return { agent: agent.id, how: isWhole ? 'sent' : 'in-part', when: isWhole ? when : `only in part, ${when}` }
  }

  const nearest = cases[to.kind === 'folder' ? 0 : cases.length - 1]?.[1] ?? atHome
  const verdict = nearest.sources().find((each) => identityOf(each) === target) ?? nearest.verdictOn(target)
  let reason = to.kind === 'page' ? undefined : verdict.reason
  if (to.kind === 'rule' && reaches(verdict))
    return { agent: agent.id, how: 'offered', when: `as a rule for ${code(to.pattern.trim())}`, reason }
  if (to.kind === 'skill') {
    const skill = atHome.skills().found.find((each) => each.path && after.files.realPath(each.path) === target)
    if (skill?.state === 'offered') return { agent: agent.id, how: 'offered', when: 'when the skill is picked' }
    reason = skill?.reason ?? `${agent.name} does not look for skills there.`
  }
  const hasLink = isKnown(agent, 'text')
    ? shareSent(atHome, source.realPath, pointer) === 'all' || waitsToBeSent(atHome, source.realPath)
    : atHome.sources().some((each) => identityOf(each) === source.realPath && arrives(each))
  if (hasLink) return { agent: agent.id, how: 'linked', when: 'only if the model follows the link', reason }
  const why = atHome.verdictOn(source.path, setting.isPersonal)
  return { agent: agent.id, how: 'never', when: 'in no case, as the link is not sent either', reason: why.reason }
}

/** As a scoped rule does. */
const waitsToBeSent = (view: AgentView, real: string): boolean =>
  view.sources().some((each) => identityOf(each) === real && ['on-read', 'listed'].includes(each.fate) && reaches(each))

function wasSent(setting: Setting, agent: Agent, { source, section }: Moved): boolean {
  const view = new AgentView(agent, setting.top.at(homeOf(setting, source)))
  return shareSent(view, source.realPath, section) !== undefined || waitsToBeSent(view, source.realPath)
}

/** Sentences for a review. Agents of which the same is true share one. Text that an agent never got is no news. */
export function arrivalNotes(setting: Setting, after: Place, moved: readonly Moved[]): string[] {
  const facts = setting.agents.flatMap((agent) => {
    const arrivals = moved.flatMap((each) => {
      const arrival = arrivalOf(setting, after, agent, each)
      return arrival.how === 'never' && !wasSent(setting, agent, each) ? [] : arrival
    })
    return [...groupBy(arrivals, ({ when }) => when)].map(([when, { length }]) => {
      const what = length === moved.length ? 'the moved text' : `${length} of the ${count(moved.length, 'section')}`
      return { name: agent.name, words: `${what} ${when}` }
    })
  })
  return [...groupBy(facts, ({ words }) => words)].map(
    ([words, alike]) => `${list(alike.map(({ name }) => name))} get${alike.length === 1 ? 's' : ''} ${words}.`,
  )
}
