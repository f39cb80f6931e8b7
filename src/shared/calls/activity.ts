import { z } from 'zod'
import type { JudgedRun, Measured, StartFolder, Use } from '../../core'
import type { ActivityStatus, FindingWeights, RunCount, RunDetail, RunList } from '../activity'
import type { Review } from '../editor'
import { agentId, agents, call, id, path } from './call'

/** `cwd` takes in the folders below it. What is left out does not narrow. */
const filter = z.strictObject({
  cwd: path.optional(),
  agents: agents.optional(),
  days: z.int().min(1).max(36_500).optional(),
})
const column = z.strictObject({ cwd: path, agents })
const nothing = z.strictObject({})

/** Without consent each gives an empty answer. None waits for a read but `activity.read`. */
export const activityCalls = {
  'activity.status': call(nothing).returns<ActivityStatus>(),
  /** Yes starts a read. No is also "stop and forget": it deletes all that was read. */
  'activity.consent': call(z.strictObject({ isGiven: z.boolean() })).returns<ActivityStatus>(),
  /** Reads what is new. The engine does so itself at the start, and when a window gets the focus. */
  'activity.read': call(nothing).returns<ActivityStatus>(),

  'activity.runs': call(filter.extend({ limit: z.int().min(1).max(10_000) })).returns<RunList>(),
  'activity.overTime': call(filter).returns<RunCount[]>(),
  'activity.run': call(z.strictObject({ id })).returns<RunDetail>(),
  /** Each agent's last run in this very folder, if it has one. */
  'activity.latest': call(column).returns<JudgedRun[]>(),
  'activity.measured': call(column).returns<Measured[]>(),

  'activity.use': call(filter).returns<Use>(),
  /** Turns off some or all of the skills that `activity.use` calls unused under the same filter. */
  'activity.planTurnOff': call(
    filter.extend({ agent: agentId, keys: z.array(z.string().max(10_000)).min(1).max(5000) }),
  ).returns<Review>(),

  /** Over the last 30 days, for the findings that `findings.list` gives. */
  'activity.weights': call(z.strictObject({ project: path.optional() })).returns<FindingWeights>(),
  /** Those that are still there, the most used first. */
  'activity.folders': call(nothing).returns<StartFolder[]>(),
}
