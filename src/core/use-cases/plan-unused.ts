// Turning off, as one change, the skills that an agent's runs never used.
import type { Coverage } from '../activity/types'
import { agentById } from '../agents/select'
import type { Task } from '../base/task'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import { abbreviateHome } from '../disk/paths'
import { pathOf, withWrites, type Machine } from '../disk/place'
import { isUsable } from '../skills/standings'
import { planSwitch, standingsOn, type Switched } from '../skills/switches'
import { code, count } from '../text/words'

export interface UnusedRequest {
  kind: 'unused'
  agent: string
  skills: Switched[]
  /** The others that runs were offered. Some agents turn a skill off by its name, in every folder. */
  kept: Switched[]
  coverage: Coverage
}

export function* planUnused(machine: Machine, { agent: id, skills, kept, coverage }: UnusedRequest): Task<NamedPlan> {
  const agent = agentById(id)
  const builder = new PlanBuilder(machine)
  const done = yield* planSwitch(builder, agent, 'off', skills)
  const note = `No use shows in ${count(coverage.runs, 'run')} over ${count(coverage.days, 'day')}. Runs that left no transcript on this machine are not counted.`
  const [before, after] = [standingsOn(machine, agent), standingsOn(withWrites(machine, builder.plan.writes), agent)]
  const alsoOff = kept
    .filter(({ name }) => done.some((each) => each.name === name))
    .filter(({ path, folder }) => isUsable(before(folder).on(path)[0]) && !isUsable(after(folder).on(path)[0]))
    .map(({ path }) => code(abbreviateHome(pathOf(machine), machine.home, path)))
    .map((path) => `This also turns off ${path}, since ${agent.name} goes by the name.`)
  builder.add({ writes: [], notes: done.length > 0 ? [...alsoOff, note] : [] })
  return { summary: `Turn off ${count(done.length, 'unused skill')} for ${agent.name}`, ...builder.plan }
}
