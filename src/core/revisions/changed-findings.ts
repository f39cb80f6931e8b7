import { groupBy } from '../base/group-by'
import { keysOf } from '../findings/newcomers'
import { SEVERITIES, type Finding } from '../findings/types'
import type { ChangedFinding } from './types'

/** These name whichever file comes first, and are about no one of them. */
const OF_NO_FILE: readonly string[] = ['skills-over-budget', 'over-budget']

/** The findings that a change brings, makes worse and takes away. One that only moves is none of these. */
export function changedFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  renames: ReadonlyMap<string, string>,
): ChangedFinding[] {
  const waiting = groupBy(before, (finding) => keyOf(finding, renames))
  // Each earlier finding answers for one of today's, so that a second of the same kind is new.
  function take(finding: Finding, fits: (was: Finding) => boolean): boolean {
    const alike: Finding[] = waiting.get(keyOf(finding)) ?? []
    const at = alike.findIndex(fits)
    return at >= 0 && alike.splice(at, 1).length > 0
  }
  const changed = after
    .filter((now) => !take(now, (was) => !isWorse(was, now)))
    .map((now): ChangedFinding => {
      const wasThere = take(now, (was) => was.agents.some((agent) => now.agents.includes(agent)))
      return { ...now, change: wasThere ? 'worse' : 'new' }
    })
  return [...changed, ...[...waiting.values()].flat().map((was): ChangedFinding => ({ ...was, change: 'gone' }))]
}

/** The same whoever it concerns, and however badly. */
function keyOf(finding: Finding, renames?: ReadonlyMap<string, string>): string {
  const path = OF_NO_FILE.includes(finding.id) ? '' : finding.path
  return keysOf({ ...finding, path, agents: [''], severity: 'note' }, renames).join()
}

function isWorse(was: Finding, now: Finding): boolean {
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(was.severity) ||
    now.agents.some((agent) => !was.agents.includes(agent)) ||
    (now.measure ?? 0) > (was.measure ?? 0)
  )
}
