// Turning off, as one change, the skills that an agent's runs never used.
import type { Coverage } from '../activity/types'
import { agentById } from '../agents/select'
import type { Task } from '../base/task'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import type { Machine } from '../disk/place'
import { planSwitch, type Switched } from '../skills/switches'
import { count } from '../text/words'

export interface UnusedRequest {
  kind: 'unused'
  agent: string
  skills: Switched[]
  coverage: Coverage
}

export function* planUnused(machine: Machine, { agent: id, skills, coverage }: UnusedRequest): Task<NamedPlan> {
  const agent = agentById(id)
  const builder = new PlanBuilder(machine)
  const done = yield* planSwitch(builder, agent, 'off', skills)
  const note = `No use shows in ${count(coverage.runs, 'run')} over ${count(coverage.days, 'day')}. Runs that left no transcript on this machine are not counted.`
  builder.add({ writes: [], notes: done.length > 0 ? [note] : [] })
  return { summary: `Turn off ${count(done.length, 'unused skill')} for ${agent.name}`, ...builder.plan }
}
