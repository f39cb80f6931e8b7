import { selectAgents } from '../agents/select'
import type { Write } from '../changes/change'
import type { Plan } from '../changes/plan'
import { dismissalKey } from '../findings/config'
import { findingsOf } from '../findings/findings'
import { auditOf, type Subject } from '../findings/subject'
import type { Finding, Means } from '../findings/types'
import type { Pausable } from '../pausable'
import type { Machine } from '../preview/place'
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
 * no error has come. `means` are tried in the order that the finding offers them.
 */
export function* provenFixes(
  machine: Machine,
  subject: Subject,
  isWanted: (finding: Finding) => boolean,
  means: readonly Means[],
): Pausable<Proof> {
  const audit = auditOf(machine, subject)
  const original = yield* findingsOf(audit)
  const prover = new Prover(machine, subject, { audit, findings: byKey(original), plan: { writes: [], notes: [] } })
  const wanted = original.filter(isWanted)
  for (let choice = 0; choice < means.length; choice++) {
    const attempts = wanted.flatMap((finding) => {
      const offer = finding.fixes.filter((each) => means.includes(each.means))[choice]
      return offer ? { wanted: finding, means: offer.means } : []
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
export function* sideEffectsOf(machine: Machine, subject: Subject, writes: readonly Write[]): Pausable<string[]> {
  return sideEffects(yield* findingsOf(auditOf(machine, subject)), yield* findingsOf(auditOf(machine, subject, writes)))
}
