import { groupBy } from '../base/group-by'
import { keysOf } from '../findings/newcomers'
import { SEVERITIES, type Finding, type Measure } from '../findings/types'
import type { ChangedFinding } from './types'

/** These name whichever file comes first, and are about no one of them. */
const OF_NO_FILE: readonly string[] = ['skills-over-budget', 'over-budget']

/**
 * The findings that a change brings, makes worse and takes away. One that only moves is none of these. `formerFolder`
 * gives the folder of the earlier audit that stands for one of the later.
 */
export function changedFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  renames: ReadonlyMap<string, string>,
  formerFolder: (folder: string) => string,
): ChangedFinding[] {
  const waiting = groupBy(before, (finding) => keyOf(finding, renames))
  // Each earlier finding answers for one of today's, so that a second of the same kind is new.
  function take(finding: Finding, fits: (was: Finding) => boolean): boolean {
    const alike: Finding[] = waiting.get(keyOf(finding)) ?? []
    const at = alike.findIndex(fits)
    return at >= 0 && alike.splice(at, 1).length > 0
  }
  const changed = after
    .filter((now) => !take(now, (was) => !isWorse(was, now, formerFolder)))
    .map((now): ChangedFinding => {
      const wasThere = take(now, (was) => was.agents.some((agent) => now.agents.includes(agent)))
      return { ...now, change: wasThere ? 'worse' : 'new' }
    })
  // Within a severity, what is new matters more to a reviewer, and a short report shows only the first few.
  const rank = ({ severity, change }: ChangedFinding): number =>
    SEVERITIES.indexOf(severity) * 2 + Number(change === 'worse')
  changed.sort((a, b) => rank(a) - rank(b))
  return [...changed, ...[...waiting.values()].flat().map((was): ChangedFinding => ({ ...was, change: 'gone' }))]
}

/** The same whoever it concerns, and however badly. */
function keyOf(finding: Finding, renames?: ReadonlyMap<string, string>): string {
  const path = OF_NO_FILE.includes(finding.id) ? '' : finding.path
  return keysOf({ ...finding, path, agents: [''], severity: 'note' }, renames).join()
}

function isWorse(was: Finding, now: Finding, formerFolder: (folder: string) => string): boolean {
  const earlier = groupBy(was.measures ?? [], ({ agent, folder }) => `${agent} ${folder}`)
  const hasGrown = ({ agent, folder, size }: Measure): boolean =>
    !earlier.get(`${agent} ${folder && formerFolder(folder)}`)?.some((each) => each.size >= size)
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(was.severity) ||
    now.agents.some((agent) => !was.agents.includes(agent)) ||
    (now.measures ?? []).some(hasGrown)
  )
}
