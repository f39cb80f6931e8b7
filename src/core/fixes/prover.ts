// Proves many fixes with few audits: all together if they stand together, and else in smaller lots.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { PlanBuilder, type Plan } from '../changes/plan'
import type { Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { findingsOf } from '../findings/findings'
import { keysOf, newcomers } from '../findings/newcomers'
import { scopeOf, settingEdits } from '../findings/offers'
import { auditOf, type AuditTarget } from '../findings/target'
import type { Finding, FixKind } from '../findings/types'
import { planFix, planSlimming } from './planners'

const MAX_AUDITS = 60

type ByKey = ReadonlyMap<string, Finding>

/** A plan, and the project as it leaves it. */
interface State {
  plan: Plan
  audit: Audit
  findings: ByKey
}

interface Attempt {
  wanted: Finding
  kind: FixKind
}

interface PlannedAttempt extends Attempt {
  /** What was left of the wanted finding when this was planned. */
  finding: Finding
  plan: Plan
}

const isMove = ({ wanted, kind }: Attempt): boolean => wanted.id === 'cut' && kind === 'files'

export const byKey = (findings: readonly Finding[]): ByKey =>
  new Map(findings.flatMap((finding) => keysOf(finding).map((key) => [key, finding])))

export function remainsOf(finding: Finding, among: ByKey): Finding | undefined {
  return keysOf(finding)
    .map((key) => among.get(key))
    .find(Boolean)
}

export class Prover {
  /** For each wanted finding, why its last fix did not stand. */
  readonly whys = new Map<Finding, string>()
  private audits = 0

  constructor(
    private readonly machine: Machine,
    private readonly target: AuditTarget,
    public proved: State,
    private readonly encoding?: string,
  ) {}

  /** Adds to `proved` those of the attempts that stand. */
  *attempt(attempts: readonly Attempt[]): Task<void> {
    const lots = [attempts]
    for (let lot = lots.shift(); lot; lot = lots.shift()) {
      const open = lot.filter(({ wanted }) => remainsOf(wanted, this.proved.findings))
      if (this.audits >= MAX_AUDITS) {
        this.refuse(open, 'There were too many fixes to check at once. Try again for the rest.')
        continue
      }
      // Sections are picked by their lines, so no other fix may be planned between the audit and their move.
      const [moves, others] = [open.filter(isMove), open.filter((each) => !isMove(each))]
      const retries = yield* this.tryTogether(others.length > 0 ? others : moves)
      lots.unshift(...[...retries, others.length > 0 ? moves : []].filter(({ length }) => length > 0))
    }
  }

  /** Takes all of the attempts or none, and returns the lots in which to try them again. */
  private *tryTogether(attempts: readonly Attempt[]): Task<Attempt[][]> {
    const { steps, plan } = yield* this.planned(attempts)
    if (steps.every((step) => step.plan.writes.length === 0)) {
      this.refuseAsUseless(steps)
      return []
    }
    this.audits++
    const audit = yield* auditOf(this.machine, this.target, plan.writes)
    const findings = byKey(yield* findingsOf(audit))
    const brought = newcomers(new Set(this.proved.findings.values()), new Set(findings.values()), plan.writes)
    const errors = brought.filter(({ severity }) => severity === 'error')
    if (errors.length > 0) return this.blame(steps, errors)

    // A setting may be there for only some of a finding's agents.
    const useless = new Set(steps.filter(({ finding }) => keysOf(finding).every((key) => findings.has(key))))
    if (useless.size === 0) this.proved = { plan, audit, findings }
    this.refuseAsUseless([...useless])
    return useless.size === 0 ? [] : [steps.filter((step) => !useless.has(step))]
  }

  /** An error in a file that a fix is about is that fix's doing. Any other is traced by halving the lot. */
  private blame(steps: readonly PlannedAttempt[], errors: readonly Finding[]): Attempt[][] {
    const byPath = new Map(errors.map((error) => [error.path, error]))
    const cleared = steps.filter((step) => {
      const error = steps.length === 1 ? errors[0] : byPath.get(step.finding.path)
      if (error) this.refuse([step], `The fix would cause a new error: ${error.message}`)
      return !error
    })
    const half = Math.ceil(steps.length / 2)
    return cleared.length < steps.length ? [cleared] : [steps.slice(0, half), steps.slice(half)]
  }

  /** Each is planned on the disk as the earlier ones leave it. */
  private *planned(attempts: readonly Attempt[]): Task<{ steps: PlannedAttempt[]; plan: Plan }> {
    const { audit, findings } = this.proved
    const steps: PlannedAttempt[] = []
    const settingsMade = new Set<string>()
    const builder = new PlanBuilder(this.machine)
    builder.add(this.proved.plan)
    if (attempts.some(isMove)) return yield* this.plannedMoves(attempts, builder)
    for (const [done, { wanted, kind }] of attempts.entries()) {
      yield { what: 'Planning fixes', done, total: attempts.length }
      const finding = remainsOf(wanted, findings) ?? wanted
      // One setting serves many findings, and is made once.
      const setting = kind !== 'files' && JSON.stringify(settingEdits(audit, finding, scopeOf(kind)))
      try {
        const plan =
          setting && settingsMade.has(setting)
            ? { writes: [], notes: [] }
            : yield* planFix(builder.machine, audit, finding, kind, this.encoding)
        if (setting) settingsMade.add(setting)
        builder.add(plan)
        steps.push({ wanted, kind, finding, plan })
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        this.whys.set(wanted, error.message)
      }
    }
    return { steps, plan: builder.plan }
  }

  private *plannedMoves(
    attempts: readonly Attempt[],
    builder: PlanBuilder,
  ): Task<{ steps: PlannedAttempt[]; plan: Plan }> {
    const { audit, findings } = this.proved
    const cuts = attempts.map((each) => ({ ...each, finding: remainsOf(each.wanted, findings) ?? each.wanted }))
    try {
      const plan = yield* planSlimming(
        audit,
        cuts.map(({ finding }) => finding),
      )
      builder.add(plan)
      return { steps: cuts.map((each) => ({ ...each, plan })), plan: builder.plan }
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      this.refuse(attempts, error.message)
      return { steps: [], plan: builder.plan }
    }
  }

  private refuse(attempts: readonly Attempt[], why: string): void {
    for (const { wanted } of attempts) this.whys.set(wanted, why)
  }

  private refuseAsUseless(steps: readonly PlannedAttempt[]): void {
    for (const step of steps) {
      const shortfall = step.plan.writes.length === 0 ? step.plan.skipped?.[0] : undefined
      this.refuse([step], shortfall ?? 'Foreword tried the fix without writing it, and the problem remains.')
    }
  }
}
