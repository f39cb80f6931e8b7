import type { Task } from '../base/task'
import { groupBy } from '../base/group-by'
import { phraseOf, tokensIn } from '../changes/effect'
import { extraShifts, isHarm, pluginShifts, skillShifts, skillsIn, sourceShifts } from '../changes/shifts'
import type { AgentView } from '../preview/agent-view'
import type { CountTokens } from '../preview/cost'
import { roughnessOf } from '../preview/rough'
import type { Visitor } from '../projects/visitor'
import { withCause, type Views } from './causes'
import { changedLines } from './changed-lines'
import { fetchedShifts } from './fetched-files'
import type { DifferenceRow } from './types'

/** One folder on both sides. Where a side lacks it, that side has the nearest folder above. */
export interface FolderPair {
  folder: string
  before: string
  after: string
}

export function* rowsFor(
  visitors: { before: Visitor; after: Visitor },
  pairs: readonly FolderPair[],
  renames: ReadonlyMap<string, string>,
  countTokens: CountTokens,
): Task<DifferenceRow[]> {
  const { agent } = visitors.after
  const rows = new Map<string, DifferenceRow>()
  for (const pair of pairs) {
    yield
    const views = { before: visitors.before.viewIn(pair.before), after: visitors.after.viewIn(pair.after), renames }
    const { gained, lost } = changedLines(views.before, views.after, renames)
    const effect = {
      gained,
      lost: lost.map((loss) => withCause(loss, gained, views)),
      skills: changedSkills(views),
      notes: notesOn(views),
    }
    const isPlain = gained.length + lost.length + effect.notes.length === 0
    // Some agents name the working folder, whose path is no part of what a change does.
    if (isPlain && (pair.before !== pair.after || textsOf(views.before) === textsOf(views.after))) continue

    // Where no line and no note tells what differs, the tokens do.
    const known = isPlain ? undefined : rows.get(JSON.stringify(effect))
    const [before, after] = known ? [0, 0] : [tokensIn(views.before, countTokens), tokensIn(views.after, countTokens)]
    if (isPlain && before === after) continue
    const key = isPlain ? String(after - before) : JSON.stringify(effect)
    const row = rows.get(key) ?? { agent: agent.id, folders: [], before, after, ...effect, ...roughnessOf(agent) }
    row.folders.push(pair.folder)
    rows.set(key, row)
  }
  return [...rows.values()]
}

const textsOf = (view: AgentView): string =>
  [
    ...Object.values(view.texts).map((text) => text?.value),
    view.skills().listing,
    ...view.extras().extras.map(({ entry }) => entry),
    ...view.sources().map(({ fate }) => fate),
  ].join('\0')

function changedSkills({ before, after }: Views): DifferenceRow['skills'] {
  const [old, now] = [skillsIn(before, 'offered'), skillsIn(after, 'offered')]
  return {
    gained: [...now.keys()].filter((name) => !old.has(name)),
    lost: [...old.keys()].filter((name) => !now.has(name)),
  }
}

function notesOn({ before, after }: Views): DifferenceRow['notes'] {
  const shifts = [
    // The lines say the rest.
    ...sourceShifts(before, after).filter(([verb]) => verb === 'now gets twice'),
    ...[pluginShifts, skillShifts, extraShifts, fetchedShifts].flatMap((between) => between(before, after)),
  ]
  return [...groupBy(shifts, ([verb]) => verb)].map(([verb, all]) => ({ text: phraseOf(all), isHarm: isHarm(verb) }))
}
