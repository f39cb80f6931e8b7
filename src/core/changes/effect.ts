import type { Agent } from '../agents/agent'
import type { Pausable } from '../pausable'
import { withTokens, type CountTokens } from '../preview/cost'
import { Look } from '../preview/look'
import type { Place } from '../preview/place'
import type { Source } from '../preview/types'
import { arrives, identityOf } from '../projects/coverage'
import { code, count, lineRange, list } from '../text/words'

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

/** One folder on the real disk, and on the overlay. */
export interface Pair {
  before: Place
  after: Place
}

export function tokensIn(look: Look, countTokens: CountTokens): number {
  const { tokens = 0, cost } = withTokens(look.preview([]), countTokens)
  return tokens + (cost?.system ?? 0) + (cost?.skills ?? 0)
}

export function* effectOn(agent: Agent, pairs: readonly Pair[], countTokens: CountTokens): Pausable<Effect> {
  const effect: Effect = { agent: agent.id, folders: 0, notes: [] }
  const things = new Map<string, Set<string>>()
  for (const [index, pair] of pairs.entries()) {
    const [before, after] = [new Look(agent, pair.before), new Look(agent, pair.after)]
    const shifts = [...sourceShifts(before, after), ...skillShifts(before, after)]
    for (const [verb, thing] of shifts) things.set(verb, (things.get(verb) ?? new Set()).add(thing))
    const differs = shifts.length > 0 || everything(before) !== everything(after)
    if (differs) effect.folders++
    if ((index === 0 || (differs && effect.folders === 1)) && agent.facts.evidence !== 'docs') {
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

const everything = (look: Look): string =>
  JSON.stringify([Object.values(look.texts).map((text) => text?.value), look.skills().listing])

type Shift = [verb: string, thing: string]

function arriving(look: Look): Map<string, Source> {
  const sources = look.sources().filter((source) => arrives(source) || source.fate === 'cut')
  // A file that is sent counts before a second name for it.
  return new Map(
    sources
      .sort((a, b) => Number(b.fate === 'duplicate') - Number(a.fate === 'duplicate'))
      .map((each) => [identityOf(each), each]),
  )
}

export function sourceShifts(before: Look, after: Look): Shift[] {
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

function skillShifts(before: Look, after: Look): Shift[] {
  const offered = (look: Look): Set<string> =>
    new Set(look.skills().found.flatMap(({ state, name }) => (state === 'offered' ? name : [])))
  const [old, now] = [offered(before), offered(after)]
  return [
    ...[...now].filter((name) => !old.has(name)).map((name): Shift => ['is now offered', `the skill ${code(name)}`]),
    ...[...old]
      .filter((name) => !now.has(name))
      .map((name): Shift => ['is no longer offered', `the skill ${code(name)}`]),
  ]
}
