import type { PlatformPath } from 'node:path'
import { withProgress, type Task } from '../base/task'
import { PlanBuilder, skipping, type NamedPlan } from '../changes/plan'
import type { Machine } from '../disk/place'
import { dismissalKey } from '../findings/config'
import { openTarget, type Target } from '../findings/target'
import type { Finding, FixKind } from '../findings/types'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { provenFixes } from './prove'

export interface FixRequest {
  kind: 'fix'
  means: FixKind
  /** The findings to fix, which are all of one group. */
  targets: { target: Target; findings: Finding[]; isReadOnly: boolean }[]
}

export function readOnlyNote(path: PlatformPath, project: string): string {
  return `${code(path.basename(project))} is read-only, and is left alone.`
}

/** One kind of fix for findings in any number of projects. Each project sees the fixes of those before it. */
export function* planFixes(machine: Machine, { means, targets }: FixRequest): Task<NamedPlan> {
  const place = nowhere(machine)
  const builder = new PlanBuilder(machine)
  for (const [done, { target, findings, isReadOnly }] of targets.entries()) {
    if (isReadOnly && target.project && means !== 'personal-setting') {
      builder.add(skipping(readOnlyNote(place.path, target.project.path)))
      continue
    }
    const keyOf = (finding: Finding): string => `${finding.group} ${dismissalKey(finding)}`
    const wanted = new Set(findings.map(keyOf))
    const opened = yield* openTarget(builder.machine, target)
    const proving = provenFixes(builder.machine, opened, (each) => wanted.has(keyOf(each)), [means])
    const proof = yield* targets.length > 1
      ? withProgress({ what: 'Proving fixes', done, total: targets.length }, proving)
      : proving
    const skipped = proof.left.map(({ finding, why }) => `Not fixed in ${code(place.show(finding.path))}: ${why}`)
    builder.add({ ...proof, skipped })
  }

  const chosen = targets.flatMap(({ findings }) => findings)
  const label = chosen.flatMap(({ fixes }) => fixes).find((fix) => fix.means === means)?.label ?? 'Fix'
  return { summary: means === 'files' ? label : `Change a setting: ${chosen[0]?.title ?? ''}`, ...builder.plan }
}
