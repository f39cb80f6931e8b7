import { isKnown, type Agent } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { ancestors } from '../disk/paths'
import { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import type { CountTokens } from '../preview/cost'
import { roughnessOf, type Rough } from '../preview/rough'
import { startupCostOf } from '../preview/startup'
import { nowhere } from '../projects/personal'
import { count, list } from '../text/words'
import { extraShifts, isHarm, linesGot, pluginShifts, skillShifts, sourceShifts, type Shift } from './shifts'
import type { Pair } from './surroundings'

const MAX_NAMED = 4

/** What a change does to one agent. */
export interface Effect {
  agent: string
  /** The number of folders in which it then gets something else. */
  folders: number
  /** The first such folder, which `tokens` and `lines` are about. Absent where only personal files count. */
  folder?: string
  /** Its start-up cost. */
  tokens?: { before: number; after: number } & Rough
  /** How many lines of guidance it gets that it did not, and the reverse. */
  lines?: { gained: number; lost: number }
  /** Phrases that follow the agent's name, each with the folders in which it holds. None means everywhere. */
  notes: { text: string; isHarm: boolean; where: string[] }[]
}

export function tokensIn(view: AgentView, countTokens: CountTokens): number {
  return startupCostOf(view, countTokens).total
}

/** `written` are the real paths that the change writes. */
export function* effectOn(
  agent: Agent,
  pairs: readonly Pair[],
  written: ReadonlySet<string>,
  countTokens: CountTokens,
): Task<Effect> {
  const effect: Effect = { agent: agent.id, folders: 0, notes: [] }
  const places = new Map<string, { shift: Shift; folders: (string | undefined)[] }>()
  const writtenFolders = new Set([...written].flatMap((at) => (pairs[0] ? ancestors(pairs[0].after.path, at) : [])))
  for (const [index, pair] of pairs.entries()) {
    const [before, after] = [new AgentView(agent, pair.before), new AgentView(agent, pair.after)]
    const folder = pair.after.cwd === nowhere(pair.after.machine).cwd ? undefined : pair.after.cwd
    const shifts = [pluginShifts, sourceShifts, skillShifts, extraShifts].flatMap((between) => between(before, after))
    for (const shift of shifts) {
      const known = places.get(shift.join()) ?? { shift, folders: [] }
      known.folders.push(folder)
      places.set(shift.join(), known)
    }
    const differs =
      shifts.length > 0 || everything(before) !== everything(after) || usesAny(after, written, writtenFolders)
    if (differs) effect.folders++
    if (index === 0 || (differs && effect.folders === 1)) {
      effect.folder = folder
      effect.lines = linesChanged(before, after)
      effect.tokens = {
        before: tokensIn(before, countTokens),
        after: tokensIn(after, countTokens),
        ...roughnessOf(agent),
      }
    }
    yield
  }

  const alike = groupBy(places.values(), ({ shift: [verb], folders }) => JSON.stringify([verb, whereOf(folders)]))
  effect.notes = [...alike.values()].map((all) => ({
    text: phraseOf(all.map(({ shift }) => shift)),
    isHarm: isHarm(all[0].shift[0]),
    where: whereOf(all[0].folders),
  }))
  return effect
}

/** Shifts of one verb, as words that follow the agent's name. */
export function phraseOf(shifts: readonly Shift[]): string {
  const things = shifts.map(([, thing]) => thing)
  const rest = things.length > MAX_NAMED ? [count(things.length - MAX_NAMED, 'other')] : []
  return `${shifts[0]?.[0]} ${list([...things.slice(0, MAX_NAMED), ...rest])}`
}

const whereOf = (folders: readonly (string | undefined)[]): string[] =>
  folders.includes(undefined) ? [] : (folders as string[])

const everything = (view: AgentView): string =>
  JSON.stringify([Object.values(view.texts).map((text) => text?.value), view.skills().listing, view.extras().extras])

/** What an agent gets only later, or in words that are not known, is in none of its texts. */
function usesAny(view: AgentView, written: ReadonlySet<string>, writtenFolders: ReadonlySet<string>): boolean {
  const { files, path } = view.place
  const isUnseen = (source: Source): boolean =>
    reaches(source) && !(isKnown(view.agent, 'text') && isSentAtStart(source))
  if (view.sources().some((source) => isUnseen(source) && written.has(identityOf(source)))) return true
  return view.skills().found.some(({ state, path: at, isCommand }) => {
    const real = at && (state === 'offered' || state === 'explicit') ? files.realPath(at) : undefined
    return (
      real !== undefined &&
      (written.has(real) || (!isCommand && /skill\.md$/i.test(real) && writtenFolders.has(path.dirname(real))))
    )
  })
}

const isSentAtStart = ({ fate }: Source): boolean => fate === 'sent' || fate === 'cut' || fate === 'duplicate'

function linesChanged(before: AgentView, after: AgentView): Effect['lines'] {
  const [old, now] = [linesGot(before), linesGot(after)]
  return {
    gained: [...now].filter((line) => !old.has(line)).length,
    lost: [...old].filter((line) => !now.has(line)).length,
  }
}
