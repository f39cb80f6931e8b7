import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import type { Plan } from '../changes/plan'
import type { Write } from '../disk/contents'
import type { Machine } from '../disk/place'
import { dismissalKey } from '../findings/config'
import { findingsOf } from '../findings/findings'
import { auditOf, findingsOfTarget, type AuditTarget } from '../findings/target'
import type { Finding, FixKind } from '../findings/types'
import { list } from '../text/words'
import { byKey, keysOf, Prover, remainsOf } from './prover'

export interface Proof extends Plan {
  fixed: Finding[]
  /** Those that no fix mends, each with why. */
  left: { finding: Finding; why: string }[]
}

/** The findings that are there after the writes and were not before. */
export function newcomers(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const known = new Set(before.flatMap(keysOf))
  return after.filter((finding) => keysOf(finding).some((key) => !known.has(key)))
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
): Task<Proof> {
  const audit = yield* auditOf(machine, target)
  const original = yield* findingsOf(audit)
  const prover = new Prover(machine, target, { audit, findings: byKey(original), plan: { writes: [], notes: [] } })
  const wanted = original.filter(isWanted)
  for (let choice = 0; choice < kinds.length; choice++) {
    const attempts = wanted.flatMap((finding) => {
      const offer = finding.fixes.filter((each) => kinds.includes(each.means))[choice]
      return offer ? { wanted: finding, kind: offer.means } : []
    })
    yield* prover.attempt(attempts)
  }
  const { plan, findings } = prover.proved
  return {
    writes: plan.writes,
    notes: [...plan.notes, ...sideEffects(original, [...new Set(findings.values())])],
    fixed: wanted.filter((each) => !remainsOf(each, findings)),
    left: wanted.flatMap((each) => {
      const finding = remainsOf(each, findings)
      return finding ? { finding, why: prover.whys.get(each) ?? 'It has no fix of that kind.' } : []
    }),
  }
}

function sideEffects(before: readonly Finding[], after: readonly Finding[]): string[] {
  const known = new Map(before.map((finding) => [dismissalKey(finding), finding.agents]))
  return newcomers(before, after)
    .filter(({ severity }) => severity !== 'note')
    .slice(0, 5)
    .map((finding) => {
      const { severity, message, agents } = finding
      const earlier = known.get(dismissalKey(finding))
      const added = agents.filter((id) => earlier?.includes(id) === false)
      return added.length > 0
        ? `This ${severity} now concerns ${list(selectAgents(added).map(({ name }) => name))} too: ${message}`
        : `This brings a new ${severity}: ${message}`
    })
}

/** What writes that the user has asked for would do to the findings. */
export function* sideEffectsOf(machine: Machine, target: AuditTarget, writes: readonly Write[]): Task<string[]> {
  return sideEffects(yield* findingsOfTarget(machine, target), yield* findingsOfTarget(machine, target, writes))
}
