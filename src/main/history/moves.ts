// A change has no word for a move, so it is read off the contents.
import path from 'node:path'
import { groupBy } from '../../core'
import { breathe } from './breathe'

/** What a change did at one path. `before` and `after` are blob ids, of regular files only. */
export interface Step {
  path: string
  before?: string
  after?: string
}

/** For each step that wrote a file, the step by which another path gave up that file. */
export async function movesIn<Each extends Step>(steps: readonly Each[]): Promise<Map<Each, Each>> {
  const givers = steps.filter(({ before, after }) => before && before !== after)
  const byContents = groupBy(givers, ({ before }) => before)
  const goneSkills = givers.filter((step) => !step.after && isSkill(step.path))
  const moves = new Map<Each, Each>()
  for (const arrival of steps.filter(({ after }) => after)) {
    await breathe()
    // Renaming a skill also changes the name in it.
    const candidates =
      byContents.get(arrival.after) ?? goneSkills.filter((gone) => isSiblingSkill(gone.path, arrival.path))
    // Files that move together may be equal, and each keeps the end of its path.
    const likeness = (other: Each): number => sharedEnd(other.path, arrival.path)
    if (candidates.length > 0)
      moves.set(
        arrival,
        candidates.reduce((best, other) => (likeness(other) > likeness(best) ? other : best)),
      )
  }
  return moves
}

function isSkill(at: string): boolean {
  return path.basename(at).toLowerCase() === 'skill.md'
}

function isSiblingSkill(one: string, other: string): boolean {
  return isSkill(one) && isSkill(other) && path.join(one, '../..') === path.join(other, '../..')
}

function sharedEnd(one: string, other: string): number {
  let length = 0
  while (length < one.length && one.at(-1 - length) === other.at(-1 - length)) length++
  return length
}
