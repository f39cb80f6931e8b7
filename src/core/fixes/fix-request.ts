import type { PlatformPath } from 'node:path'
import { withProgress, type Task } from '../base/task'
import { PlanBuilder, skipping, type NamedPlan } from '../changes/plan'
import type { Machine } from '../disk/place'
import { dismissalKey } from '../findings/config'
import { openTarget, type Target } from '../findings/target'
import type { Finding, FixKind } from '../findings/types'
import { nowhere } from '../projects/personal'
import { code, count, number } from '../text/words'
import { provenFixes } from './prove'

export interface FixRequest {
  kind: 'fix'
  means: FixKind
  /** What files with no byte-order mark are saved as, if the user has said. */
  encoding?: string
  /** The findings to fix, which are all of one group. */
  targets: { target: Target; findings: Finding[]; isReadOnly: boolean }[]
}

export function readOnlyNote(path: PlatformPath, project: string): string {
  return `${code(path.basename(project))} is read-only, and is left alone.`
}

/** One kind of fix for findings in any number of projects. Each project sees the fixes of those before it. */
export function* planFixes(machine: Machine, { means, targets, encoding }: FixRequest): Task<NamedPlan> {
  const place = nowhere(machine)
  const builder = new PlanBuilder(machine)
  let fixed = 0
  for (const [done, { target, findings, isReadOnly }] of targets.entries()) {
    if (isReadOnly && target.project && means !== 'personal-setting') {
      builder.add(skipping(readOnlyNote(place.path, target.project.path)))
      continue
    }
    const keyOf = (finding: Finding): string => `${finding.group} ${dismissalKey(finding)}`
    const wanted = new Set(findings.map(keyOf))
    const opened = yield* openTarget(builder.machine, target)
    const proving = provenFixes(builder.machine, opened, (each) => wanted.has(keyOf(each)), [means], encoding)
    const proof = yield* targets.length > 1
      ? withProgress({ what: 'Proving fixes', done, total: targets.length }, proving)
      : proving
    const skipped = proof.left.map(({ finding, why }) => `Not fixed in ${code(place.show(finding.path))}: ${why}`)
    builder.add({ ...proof, skipped: [...skipped, ...(proof.skipped ?? [])] })
    fixed += proof.fixed.length
  }

  const chosen = targets.flatMap(({ findings }) => findings)
  const label = chosen.flatMap(({ fixes }) => fixes).find((fix) => fix.means === means)?.label ?? 'Convert to UTF-8'
  const title = chosen[0]?.title ?? ''
  const whole = means === 'files' || chosen[0]?.id === 'misplaced' ? label : `Change a setting: ${title}`
  return { summary: fixed < chosen.length ? partialSummary(fixed, chosen.length, title) : whole, ...builder.plan }
}

/** With none fixed whole, the change still mends some for some of their agents. */
export function partialSummary(fixed: number, total: number, about: string): string {
  const findings = count(total, 'finding')
  return fixed === 0 ? `Partly fix ${findings}: ${about}` : `Fix ${number(fixed)} of ${findings}: ${about}`
}
