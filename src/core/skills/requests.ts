// One action on any number of skills, as one change.
import { agentById, selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { filesAfter, PlanBuilder, type NamedPlan, type Plan } from '../changes/plan'
import { Files } from '../disk/files'
import { pathOf, type Machine, type Place } from '../disk/place'
import { openPlace, resolveTyped } from '../preview/open-place'
import { nowhere } from '../projects/personal'
import { code, count, list } from '../text/words'
import { planCopy, planDelete, planRename } from './actions'
import { planAvailability, planSharedMove } from './availability'
import { bestHomes } from './best-homes'
import { proveCarried } from './bundle-copy'
import { ownFolder, type Located } from './bundle-folder'
import type { SkillRow } from './rows'
import { planTurnOff } from './turn-off'

export type ChosenSkill = Pick<SkillRow, 'name' | 'kind' | 'path' | 'paths' | 'folder'>

/** `to` is a project's top, or absent for the personal skills. */
export type SkillAction =
  | { verb: 'rename'; name: string }
  | { verb: 'delete' }
  | { verb: 'copy' | 'move'; to?: string }
  | { verb: 'turn-off'; agent: string; cwd?: string }
  | { verb: 'share'; with: readonly string[] }

export interface SkillRequest {
  kind: 'skills'
  skills: readonly ChosenSkill[]
  action: SkillAction
  agents: readonly string[]
  /** The tops of the user's projects. */
  tops: readonly string[]
}

export interface ImportRequest {
  kind: 'import'
  /** A skill, or a folder of them, as typed. */
  folder: string
  to?: string
  agents: readonly string[]
}

type Skills = readonly (ChosenSkill & Located)[]

export function placeFor(machine: Machine, folder: string | undefined): Place {
  return folder === undefined ? nowhere(machine) : openPlace(machine, folder)
}

const filesOn = (machine: Machine): Files => new Files(machine.disk, pathOf(machine))
const named = (names: readonly string[]): string =>
  names.length > 2 ? count(names.length, 'skill') : list(names.map(code))
const destination = (machine: Machine, to: string | undefined): string =>
  to === undefined ? 'your personal skills' : code(pathOf(machine).basename(to))

export function* planSkills(machine: Machine, { action, agents, tops, ...request }: SkillRequest): Task<NamedPlan> {
  const skills = request.skills.map((skill) => ({ ...skill, tops }))
  const entry = skills.find(({ kind }) => kind === 'entry')
  if (entry) throw new InputError(`${code(entry.name)} is an entry in ${entry.path}, which Foreword does not rewrite.`)
  const what = named(skills.map(({ name }) => name))

  switch (action.verb) {
    case 'rename': {
      const plan = yield* eachInTurn(machine, skills, (now, skill) => planRename(filesOn(now), skill, action.name))
      return { summary: `Rename ${what} to ${code(action.name)}`, ...plan }
    }
    case 'delete': {
      const plan = yield* eachInTurn(machine, skills, (now, skill) => planDelete(filesOn(now), skill))
      return { summary: `Delete ${what}`, ...plan }
    }
    case 'copy':
    case 'move': {
      const sources = skills.map((skill) => ownFolder(filesOn(machine), skill))
      const plan = yield* carrying(machine, sources, action.to, agents, action.verb === 'move' ? skills : undefined)
      return {
        summary: `${action.verb === 'move' ? 'Move' : 'Copy'} ${what} to ${destination(machine, action.to)}`,
        ...plan,
      }
    }
    case 'turn-off': {
      const agent = agentById(action.agent)
      const plan = yield* eachInTurn(machine, skills, (now, skill) =>
        planTurnOff(placeFor(now, action.cwd ?? skill.folder), agent, skill),
      )
      return { summary: `Turn off ${what} for ${agent.name}`, ...plan }
    }
    case 'share': {
      const plan = yield* eachInTurn(machine, skills, (now, skill) =>
        planAvailability(placeFor(now, skill.folder), selectAgents(action.with), skill.folder === undefined, skill),
      )
      return { summary: `Make ${what} available to more agents`, ...plan }
    }
  }
}

export function* planImport(machine: Machine, { folder, to, agents }: ImportRequest): Task<NamedPlan> {
  const { files, path, realCwd } = openPlace(machine, resolveTyped(machine, machine.home, folder))
  const isSkill = (at: string): boolean => files.isFile(path.join(at, 'SKILL.md'))
  const inside = files.sortedEntries(realCwd).map(({ name }) => path.join(realCwd, name))
  const sources = isSkill(realCwd) ? [realCwd] : inside.filter(isSkill)
  if (sources.length === 0)
    throw new InputError(`There is no SKILL.md in ${realCwd}, or in the folders directly inside it.`)
  const what = named(sources.map((source) => path.basename(source)))
  return {
    summary: `Import ${what} to ${destination(machine, to)}`,
    ...(yield* carrying(machine, sources, to, agents)),
  }
}

/** Copies the skills' folders, or moves them if the skills are given. */
function* carrying(
  machine: Machine,
  sources: readonly string[],
  to: string | undefined,
  ids: readonly string[],
  moved?: Skills,
): Task<Plan> {
  const agents = selectAgents(ids)
  const homes = yield* bestHomes(placeFor(machine, to), agents, to === undefined, sources)
  const carries = sources.map((source, index) => ({ source, target: homes[index] ?? '', skill: moved?.[index] }))
  const plan = yield* eachInTurn(machine, carries, (now, { source, target, skill }) => {
    if (!skill) return planCopy(filesOn(now), source, target)
    return planSharedMove([placeFor(now, skill.folder), placeFor(now, to)], agents, to === undefined, skill, target)
  })

  // Each skill was proved by itself, but a later one may replace it, or take away what it links to.
  const before = filesOn(machine)
  const after = filesAfter(before, plan.writes)
  for (const { source, target } of carries) {
    proveCarried(before, plan.writes, source, target, after)
    yield
  }
  return plan
}

function* eachInTurn<Item>(
  machine: Machine,
  items: readonly Item[],
  plan: (machine: Machine, item: Item) => Plan,
): Task<Plan> {
  const builder = new PlanBuilder(machine)
  for (const [done, item] of items.entries()) {
    yield { what: 'Planning the change', done, total: items.length }
    builder.add(plan(builder.machine, item))
  }
  return builder.plan
}
