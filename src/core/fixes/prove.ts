import type { Write } from '../changes/change'
import { inSequence, type Plan } from '../changes/plan'
import { findingsOf } from '../findings/findings'
import { auditOf, type Subject } from '../findings/subject'
import type { Finding, Means } from '../findings/types'
import { InputError } from '../input-error'
import type { Pausable } from '../pausable'
import type { Machine } from '../preview/place'
import { planFix } from './planners'

export interface Proof extends Plan {
  fixed: Finding[]
  /** Those that no fix mends, each with why. */
  left: { finding: Finding; why: string }[]
}

const keysOf = ({ id, path, text, agents, severity }: Finding): string[] =>
  agents.map((agent) => JSON.stringify([id, path, text, severity, agent]))

/** The findings that are there after the writes and were not before. */
export function newcomers(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const known = new Set(before.flatMap(keysOf))
  return after.filter((finding) => keysOf(finding).some((key) => !known.has(key)))
}

/**
 * Fixes the wanted findings one by one on the overlay, auditing every folder after each. A fix stands only if its
 * finding is then gone and no error has come. `means` are tried in the order that the finding offers them.
 */
export function* provenFixes(
  machine: Machine,
  subject: Subject,
  isWanted: (finding: Finding) => boolean,
  means: readonly Means[],
): Pausable<Proof> {
  let audit = auditOf(machine, subject)
  const original = yield* findingsOf(audit)
  let [findings, plan]: [Finding[], Plan] = [original, { writes: [], notes: [] }]
  const left: Proof['left'] = []
  const still = (wanted: Finding, among: readonly Finding[]): Finding | undefined =>
    among.find((each) => keysOf(each).some((key) => keysOf(wanted).includes(key)))

  for (const wanted of original.filter(isWanted)) {
    let why = 'It has no fix of that kind.'
    for (const offer of wanted.fixes.filter((each) => means.includes(each.means))) {
      const finding = still(wanted, findings)
      if (!finding) break
      try {
        const [earlier, current] = [plan, audit]
        const next = inSequence(
          machine,
          [() => earlier, (now: Machine) => planFix(now, current, finding, offer.means)],
          (now, step) => step(now),
        )
        const trial = auditOf(machine, subject, next.writes)
        const after = yield* findingsOf(trial)
        const [error] = newcomers(findings, after).filter(({ severity }) => severity === 'error')
        // A setting may be there for only some of the agents.
        const remaining = still(finding, after)?.agents.length ?? 0
        if (error) why = `The fix would bring an error of its own: ${error.message}`
        else if (remaining >= finding.agents.length)
          why = next.notes.at(-1) ?? 'The fix was tried, and does not mend it.'
        else [audit, findings, plan] = [trial, after, next]
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        why = error.message
      }
    }
    const finding = still(wanted, findings)
    if (finding) left.push({ finding, why })
  }
  return {
    writes: plan.writes,
    notes: [...plan.notes, ...sideEffects(original, findings)],
    fixed: original.filter((each) => isWanted(each) && !still(each, findings)),
    left,
  }
}

export function sideEffects(before: readonly Finding[], after: readonly Finding[]): string[] {
  return newcomers(before, after)
    .filter(({ severity }) => severity !== 'note')
    .slice(0, 5)
    .map(({ severity, message }) => `This brings a new ${severity}: ${message}`)
}

/** What writes that the user has asked for would do to the findings. */
export function* sideEffectsOf(machine: Machine, subject: Subject, writes: readonly Write[]): Pausable<string[]> {
  return sideEffects(yield* findingsOf(auditOf(machine, subject)), yield* findingsOf(auditOf(machine, subject, writes)))
}
