import { isKnown, type Agent } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import type { Task } from '../base/task'
import { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { withTokens, type CountTokens } from '../preview/cost'
import { code, count, lineRange, list } from '../text/words'
import type { Pair } from './surroundings'

const MAX_NAMED = 4

/** What a change does to one agent. */
export interface Effect {
  agent: string
  /** The number of folders in which it then gets something else. */
  folders: number
  /** Estimated tokens of its preamble and skill listing in the first such folder. Absent with no exact text. */
  tokens?: { before: number; after: number }
  /** Phrases that follow the agent's name. */
  notes: { text: string; isHarm: boolean }[]
}

export function tokensIn(view: AgentView, countTokens: CountTokens): number {
  const { tokens = 0, cost } = withTokens(view.preview([]), countTokens)
  return tokens + (cost?.system ?? 0) + (cost?.skills ?? 0)
}

export function* effectOn(agent: Agent, pairs: readonly Pair[], countTokens: CountTokens): Task<Effect> {
  const effect: Effect = { agent: agent.id, folders: 0, notes: [] }
  const things = new Map<string, Set<string>>()
  for (const [index, pair] of pairs.entries()) {
    const [before, after] = [new AgentView(agent, pair.before), new AgentView(agent, pair.after)]
    const shifts = [...sourceShifts(before, after), ...skillShifts(before, after)]
    for (const [verb, thing] of shifts) things.set(verb, (things.get(verb) ?? new Set()).add(thing))
    const differs = shifts.length > 0 || everything(before) !== everything(after)
    if (differs) effect.folders++
    if ((index === 0 || (differs && effect.folders === 1)) && isKnown(agent, 'text')) {
      effect.tokens = { before: tokensIn(before, countTokens), after: tokensIn(after, countTokens) }
    }
    yield
  }
  effect.notes = [...things].map(([verb, named]) => {
    const rest = named.size > MAX_NAMED ? [count(named.size - MAX_NAMED, 'other')] : []
    return { text: `${verb} ${list([...[...named].slice(0, MAX_NAMED), ...rest])}`, isHarm: HARMS.includes(verb) }
  })
  return effect
}

const HARMS = ['no longer gets', 'now loses', 'now gets twice', 'is no longer offered']

const everything = (view: AgentView): string =>
  JSON.stringify([Object.values(view.texts).map((text) => text?.value), view.skills().listing])

type Shift = [verb: string, thing: string]

function arriving(view: AgentView): Map<string, Source> {
  const sources = view.sources().filter((source) => arrives(source) || source.fate === 'cut')
  // A file that is sent counts before a second name for it.
  return new Map(
    sources
      .sort((a, b) => Number(b.fate === 'duplicate') - Number(a.fate === 'duplicate'))
      .map((each) => [identityOf(each), each]),
  )
}

export function sourceShifts(before: AgentView, after: AgentView): Shift[] {
  const [old, now] = [arriving(before), arriving(after)]
  const gone = [...old].filter(([identity]) => !now.has(identity))
  return [
    ...[...now].flatMap(([identity, { shown, lost, times = 1 }]): Shift[] => {
      const was = old.get(identity)
      if (lost && lost.from !== was?.lost?.from) return [['now loses', `${lineRange(lost)} of ${code(shown)}`]]
      if (times > (was?.times ?? 1)) return [['now gets twice', code(shown)]]
      if (!was) return [['now gets', code(shown)]]
      return was.lost && !lost ? [['now gets all of', code(shown)]] : []
    }),
    ...gone.map(([, { shown }]): Shift => ['no longer gets', code(shown)]),
  ]
}

function skillShifts(before: AgentView, after: AgentView): Shift[] {
  const offered = (view: AgentView): Set<string> =>
    new Set(view.skills().found.flatMap(({ state, name }) => (state === 'offered' ? name : [])))
  const [old, now] = [offered(before), offered(after)]
  return [
    ...[...now].filter((name) => !old.has(name)).map((name): Shift => ['is now offered', `the skill ${code(name)}`]),
    ...[...old]
      .filter((name) => !now.has(name))
      .map((name): Shift => ['is no longer offered', `the skill ${code(name)}`]),
  ]
}
