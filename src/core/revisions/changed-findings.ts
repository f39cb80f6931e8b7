import { groupBy } from '../base/group-by'
import { keysOf } from '../findings/newcomers'
import { SEVERITIES, type Finding, type Measure } from '../findings/types'
import type { ChangedFinding } from './types'

/** These name whichever file comes first, and are about no one of them. */
const OF_NO_FILE: readonly string[] = ['skills-over-budget', 'over-budget']

/** Where things of the later side were on the earlier. */
export interface Former {
  /** The audited folder that stands for it. */
  folder: (folder: string) => string
  /** The first line, from this one on, that the change did not write. */
  line: (was: string, now: string, line: number) => number | undefined
}

/** The findings that a change brings, makes worse and takes away. One that only moves is none of these. */
export function changedFindings(
  before: readonly Finding[],
  after: readonly Finding[],
  renames: ReadonlyMap<string, string>,
  former: Former,
): ChangedFinding[] {
  const waiting = groupBy(before, (finding) => keyOf(finding, renames))
  // Each earlier finding answers for one of today's, so that a second of the same kind is new.
  function take(finding: Finding, fits: (was: Finding) => boolean): boolean {
    const alike: Finding[] = waiting.get(keyOf(finding)) ?? []
    const at = alike.findIndex(fits)
    return at >= 0 && alike.splice(at, 1).length > 0
  }
  const changed = after
    .filter((now) => !take(now, (was) => !isWorse(was, now, former)))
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

function isWorse(was: Finding, now: Finding, former: Former): boolean {
  const earlier = groupBy(was.measures ?? [], ({ agent, folder }) => `${agent} ${folder}`)
  function hasGrown({ agent, folder, size, from }: Measure): boolean {
    const start = (from && former.line(was.path, now.path, from)) ?? Infinity
    const alike = earlier.get(`${agent} ${folder && former.folder(folder)}`)
    return !alike?.some((each) => each.size >= size && (each.from ?? 0) <= start)
  }
  return (
    SEVERITIES.indexOf(now.severity) < SEVERITIES.indexOf(was.severity) ||
    now.agents.some((agent) => !was.agents.includes(agent)) ||
    (now.measures ?? []).some(hasGrown)
  )
}
