import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import type { Plan } from '../changes/plan'
import type { Machine } from '../disk/place'
import { findingsOf } from '../findings/findings'
import { newFindingsOf, type NewFinding } from '../findings/newcomers'
import { meansFor } from '../findings/offers'
import { withoutSecrets } from '../findings/secrets'
import { auditOf, type AuditTarget } from '../findings/target'
import type { Finding, FixKind } from '../findings/types'
import { list } from '../text/words'
import { byKey, Prover, remainsOf } from './prover'

export interface Proof extends Plan {
  /** The ids of those that it was proved for. */
  agents: string[]
  fixed: Finding[]
  /** The warnings that the fixes bring. */
  brought: NewFinding[]
  /** Those that no fix mends, each with why. */
  left: { finding: Finding; why: string }[]
}

/**
 * Fixes the wanted findings on the overlay, and audits every folder. A fix stands only if its finding is then gone and
 * no error has come. `kinds` are tried in the order that the finding offers them.
 */
export function* provenFixes(
  machine: Machine,
  target: AuditTarget,
  isWanted: (finding: Finding) => boolean,
  kinds: readonly FixKind[],
  encoding?: string,
): Task<Proof> {
  const audit = yield* auditOf(machine, target)
  const original = yield* findingsOf(audit)
  const prover = new Prover(
    machine,
    target,
    { audit, findings: byKey(original), plan: { writes: [], notes: [] } },
    encoding,
  )
  const wanted = original.filter(isWanted)
  for (let choice = 0; choice < kinds.length; choice++) {
    const attempts = wanted.flatMap((finding) => {
      const offer = meansFor(finding).filter((means) => kinds.includes(means))[choice]
      return offer ? { wanted: finding, kind: offer } : []
    })
    yield* prover.attempt(attempts)
  }
  const { plan, findings } = prover.proved
  return {
    agents: target.agents.map(({ id }) => id),
    writes: plan.writes,
    notes: plan.notes,
    skipped: plan.skipped,
    brought: newFindingsOf(original, new Set(findings.values()), plan.writes),
    fixed: wanted.filter((each) => !remainsOf(each, findings)),
    left: wanted.flatMap((each) => {
      const finding = remainsOf(each, findings)
      return finding ? { finding, why: withoutSecrets(prover.whys.get(each) ?? whyLeft(each, finding)) } : []
    }),
  }
}

/** For a finding whose fix was not refused. */
function whyLeft(wanted: Finding, remains: Finding): string {
  const mended = selectAgents(wanted.agents.filter((id) => !remains.agents.includes(id))).map(({ name }) => name)
  return mended.length > 0
    ? `The fix works only for ${list(mended)}.`
    : (wanted.whyNoFix ?? 'It has no fix of that kind.')
}
