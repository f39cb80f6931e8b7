// The user's own runs: whether each confirms the preview, and what they used.
import { bugReport, diffParts } from '../activity/difference'
import { Judge } from '../activity/judge'
import type { Past, PastWanted } from '../activity/past'
import { coverageOf, runsIn, summaryOf, type AgentRun } from '../activity/runs'
import type { JudgedRun, RunDetail, Use } from '../activity/types'
import { useBy, type UseRequest } from '../activity/use'
import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import type { Machine } from '../disk/place'
import { withSecretsMasked } from '../findings/masks'
import type { CountTokens } from '../preview/cost'

export interface Judged {
  runs: JudgedRun[]
  /** Ask again with this from history, and some verdicts may say more. */
  pastWanted?: PastWanted
}

export function* judgeRuns(machine: Machine, { runs, past }: { runs: readonly AgentRun[]; past?: Past }): Task<Judged> {
  const judge = new Judge(machine, withSecretsMasked, past)
  const judged: JudgedRun[] = []
  for (const run of runs) {
    yield { what: 'Comparing runs', done: judged.length, total: runs.length }
    judged.push({ ...summaryOf(run), ...judge.verdictOn(run) })
  }
  return { runs: judged, pastWanted: judge.pastWanted }
}

/** `ownVersion` is Foreword's, for the report. */
export function runDetail(machine: Machine, run: AgentRun, judged: JudgedRun, ownVersion: string): RunDetail {
  const judge = new Judge(machine, withSecretsMasked)
  const expectation = judged.match === 'unknown' ? undefined : judge.expectationFor(run)
  if (!expectation || !run.sent) return { run: judged }
  const diff = diffParts(run.sent.parts, judge.maskedParts(expectation))
  const report = judged.match === 'differs' ? bugReport(run, expectation, diff, ownVersion) : undefined
  return { run: judged, diff, report }
}

/** The costliest of the least used first. */
export function* useOf(machine: Machine, request: UseRequest, countTokens: CountTokens): Task<Use> {
  const use: Use = {
    coverage: coverageOf(machine, runsIn(machine, request.runs, request.filter)),
    rows: [],
    unused: [],
  }
  for (const agent of selectAgents(request.filter.agents)) {
    const { rows, unused } = yield* useBy(machine, agent, request, countTokens)
    use.rows.push(...rows)
    use.unused.push(...unused)
  }
  use.rows.sort((a, b) => a.uses - b.uses || (b.tokens ?? 0) - (a.tokens ?? 0) || (a.key < b.key ? -1 : 1))
  return use
}
