import path from 'node:path'
import {
  agentById,
  AgentView,
  bestHome,
  code,
  count,
  InputError,
  inSequence,
  list,
  nowhere,
  openPlace,
  ownFolder,
  planAvailability,
  planCopy,
  planDelete,
  planRename,
  planSharedMove,
  proveCarried,
  resolveTyped,
  selectAgents,
  settingWrite,
  type Located,
  type Machine,
  type Place,
  type Plan,
  type SkillRow,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { skillCalls } from '../../../shared/calls/skills'
import type { Review } from '../../../shared/editor'
import { PERSONAL } from '../../../shared/projects'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import type { Reviews } from '../reviews/reviews'
import { placeFor, type SkillList } from './skill-list'

type Actions = Extract<keyof typeof skillCalls, `skills.plan${string}`>

type Carry = [from: string, to: string]

/** Each skill was proved by itself, but a later one may replace it, or take away what it links to. */
function proved(machine: Machine, plan: Plan, carries: readonly Carry[]): Plan {
  for (const [from, to] of carries) proveCarried(nowhere(machine).files, plan.writes, from, to)
  return plan
}

export function skillActionHandlers(
  context: EngineContext,
  workspace: Workspace,
  skills: SkillList,
  reviews: Reviews,
): Handlers<Actions> {
  function review(summary: string, { writes, notes }: Plan): Promise<Review> {
    if (writes.length === 0) throw new InputError(notes.join(' ') || 'There is nothing to change.')
    return reviews.review({ summary, writes }, notes)
  }
  /** One change for all the chosen skills. */
  function forEach(
    keys: string[],
    summarise: (what: string) => string,
    plan: (machine: Machine, row: SkillRow & Located) => Plan,
    carries: readonly Carry[] = [],
  ): Promise<Review> {
    const tops = workspace.projects.map((project) => project.path)
    const rows = skills.find(keys).map((row) => ({ ...row, tops }))
    const entry = rows.find(({ kind }) => kind === 'entry')
    if (entry)
      throw new InputError(`${code(entry.name)} is an entry in ${entry.path}, which Foreword does not rewrite.`)
    const what = rows.length > 2 ? count(rows.length, 'skill') : list(rows.map(({ name }) => code(name)))
    const machine = context.freshMachine()
    return review(summarise(what), proved(machine, inSequence(machine, rows, plan), carries))
  }
  function homeIn(machine: Machine, to: string, source: string): string {
    if (to !== PERSONAL && !workspace.projects.some((project) => project.path === to))
      throw new InputError(`${to} is not one of your projects.`)
    return bestHome(placeOf(machine, to), selectAgents(context.agents), to === PERSONAL, source)
  }
  const placeOf = (machine: Machine, to: string): Place => placeFor(machine, to === PERSONAL ? undefined : to)
  const nameOf = (to: string): string => (to === PERSONAL ? 'your personal skills' : code(path.basename(to)))

  return {
    'skills.planRename': ({ key, name }) =>
      forEach(
        [key],
        (what) => `Rename ${what} to ${code(name)}`,
        (machine, row) => planRename(nowhere(machine).files, row, name),
      ),
    'skills.planDelete': ({ keys }) =>
      forEach(
        keys,
        (what) => `Delete ${what}`,
        (machine, row) => planDelete(nowhere(machine).files, row),
      ),
    'skills.planCopy'({ keys, to, moves }) {
      const carries: Carry[] = []
      return forEach(
        keys,
        (what) => `${moves ? 'Move' : 'Copy'} ${what} to ${nameOf(to)}`,
        (machine, row) => {
          const { files } = nowhere(machine)
          const source = ownFolder(files, row)
          const target = homeIn(machine, to, source)
          carries.push([source, target])
          if (!moves) return planCopy(files, source, target)
          const places = [placeFor(machine, row.folder), placeOf(machine, to)] as const
          return planSharedMove(places, selectAgents(context.agents), to === PERSONAL, row, target)
        },
        carries,
      )
    },
    'skills.planImport'({ folder, to }) {
      const machine = context.freshMachine()
      const { files, realCwd } = openPlace(machine, resolveTyped(machine, machine.home, folder))
      const isSkill = (at: string): boolean => files.isFile(path.join(at, 'SKILL.md'))
      const sources = isSkill(realCwd)
        ? [realCwd]
        : files
            .sortedEntries(realCwd)
            .map(({ name }) => path.join(realCwd, name))
            .filter(isSkill)
      if (sources.length === 0)
        throw new InputError(`There is no SKILL.md in ${realCwd}, or in the folders directly inside it.`)
      const carries: Carry[] = []
      const plan = inSequence(machine, sources, (now, source) => {
        const target = homeIn(now, to, source)
        carries.push([source, target])
        return planCopy(nowhere(now).files, source, target)
      })
      return review(
        `Import ${sources.length === 1 ? code(path.basename(sources[0] ?? '')) : count(sources.length, 'skill')} to ${nameOf(to)}`,
        proved(machine, plan, carries),
      )
    },
    'skills.planTurnOff'({ keys, agent: id, cwd }) {
      const agent = agentById(id)
      return forEach(
        keys,
        (what) => `Turn off ${what} for ${agent.name}`,
        (machine, row) => {
          const view = new AgentView(agent, placeFor(machine, cwd ?? row.folder))
          const { files } = view.place
          const skill = view
            .skills()
            .found.find((each) => each.state === 'offered' && files.realPath(each.path ?? '') === row.path)
          const edit = skill && agent.remedies?.turnOffSkill?.(view.run, skill)
          const why = skill
            ? `No setting of ${agent.name} would turn off ${code(row.name)} here.`
            : `${agent.name} is not offered ${code(row.name)}.`
          return edit ? { writes: [settingWrite(files, edit)], notes: [] } : { writes: [], notes: [why] }
        },
      )
    },
    'skills.planShare': ({ keys, agents }) =>
      forEach(
        keys,
        (what) => `Make ${what} available to more agents`,
        (machine, row) =>
          planAvailability(placeFor(machine, row.folder), selectAgents(agents), row.folder === undefined, row),
      ),
  }
}
