import { describeCandidate, InputError, Locks, type CountTokens, type Machine, type Task } from '../../../../core'
import type { Offer, OfferedSkill } from '../../../../shared/skills'
import { maskedText, shown } from '../../reviews/review-of'
import type { Fetched } from './fetcher'

/** What the window and the commands show of fetched skills. */
export function* offerOf(machine: Machine, fetched: Fetched, countTokens: CountTokens): Task<Omit<Offer, 'id'>> {
  const locks = new Locks(machine)
  const skills: OfferedSkill[] = []
  const unavailable = fetched.unavailable.map(({ name, project, reason }) => ({ name, project, reason }))
  for (const [index, candidate] of fetched.candidates.entries()) {
    yield { what: 'Reading the skills', done: index, total: fetched.candidates.length }
    try {
      const { changes, conflicts, ...rest } = describeCandidate(locks, candidate, countTokens)
      skills.push({
        ...rest,
        index,
        changes: changes.map(({ name, before, after }) => ({
          name,
          before: maskedText(before),
          after: maskedText(after),
        })),
        // The merge view hides credentials itself, since its text is written back.
        conflicts: conflicts.map(({ mine, theirs, ...each }) => ({
          ...each,
          mine: shown(mine).state,
          theirs: shown(theirs).state,
        })),
      })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      unavailable.push({ name: candidate.name, project: candidate.project, reason: error.message })
    }
  }
  return { skills, unavailable }
}
