// One action on any number of skills, as one change.
import type { Agent } from '../agent-kit/agent'
import { agentById, selectAgents } from '../agents/select'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import { pathOf, type Machine } from '../disk/place'
import { readTypedPath } from '../disk/typed-path'
import { openPlace } from '../preview/open-place'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { planDelete } from './actions'
import { planAvailability } from './availability'
import { bundleFolder } from './bundle-folder'
import { carry } from './carry'
import { eachInTurn, named, placeFor, skip, type ChosenSkill, type LocatedSkill } from './chosen'
import { findSkills } from './find-skills'
import { keepTurnedOff } from './keep-off'
import { isLinkedIn, onBehalfOfProject, planUnlink } from './linked'
import { keepLocks } from './origins/keep-locks'
import { renameSkill } from './rename-skill'
import { planSwitch } from './switches'

/**
 * `to` is a project's top, or absent for the personal skills. Of a skill that is linked in, only the links are changed
 * unless `realFiles` is set.
 */
export type SkillAction =
  | { verb: 'rename'; name: string; realFiles?: boolean }
  | { verb: 'delete'; realFiles?: boolean }
  | { verb: 'copy' | 'move'; to?: string; realFiles?: boolean }
  | { verb: 'turn-off' | 'turn-on'; agent: string; cwd?: string }
  | { verb: 'share'; with: readonly string[] }

export interface SkillRequest {
  kind: 'skills'
  skills: readonly ChosenSkill[]
  /** The other skills that have the name of one of those. */
  namesakes?: readonly ChosenSkill[]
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

const COPY_FROM_PLUGIN =
  'A copy gets none of its plugin’s updates, and nothing from outside the skill’s own folder. The plugin stays as it is, so an agent may be offered both.'

const destination = (machine: Machine, to: string | undefined): string =>
  to === undefined ? 'your personal skills' : code(pathOf(machine).basename(to))

export function* planSkills(machine: Machine, request: SkillRequest): Task<NamedPlan> {
  const builder = new PlanBuilder(machine)
  const summary = yield* act(builder, machine, request)
  return { summary, ...builder.plan }
}

/** Adds the action to the plan, and returns a summary of what is really done. */
function* act(builder: PlanBuilder, machine: Machine, request: SkillRequest): Task<string> {
  const { action, tops } = request
  const agents = selectAgents(request.agents)
  const namesakes = (request.namesakes ?? []).map((skill) => ({ ...skill, tops }))
  const skills = request.skills.flatMap((skill): LocatedSkill | [] => {
    const obstacle = obstacleTo(action, skill)
    if (!obstacle) return { ...skill, tops }
    skip(builder, `${code(skill.name)} ${obstacle}`)
    return []
  })

  switch (action.verb) {
    case 'rename': {
      const [skill] = skills
      const done = skill ? yield* renameSkill(builder, machine, skill, { ...action, namesakes, agents }) : []
      keepLocks(builder, machine, done, action)
      const copies = done.length > 1 ? ` and ${done.length === 2 ? 'its copy' : `its ${done.length - 1} copies`}` : ''
      return `Rename ${named(done.slice(0, 1))}${copies} to ${code(action.name)}`
    }
    case 'delete':
      return yield* deleting(builder, machine, skills, action.realFiles)
    case 'copy':
    case 'move': {
      const how = { ...action, agents, sharedNames: new Set(namesakes.map(({ name }) => name)) }
      const done = yield* carry(builder, machine, withOwnFolders(builder, skills), how)
      if (action.verb === 'move') keepLocks(builder, machine, done, { verb: 'move', to: action.to })
      if (done.some(({ plugin }) => plugin !== undefined)) builder.add({ writes: [], notes: [COPY_FROM_PLUGIN] })
      return `${action.verb === 'move' ? 'Move' : 'Copy'} ${named(done)} to ${destination(machine, action.to)}`
    }
    case 'turn-off':
    case 'turn-on': {
      const agent = agentById(action.agent)
      const to = action.verb === 'turn-on' ? 'on' : 'off'
      const items = skills.map((skill) => ({ ...skill, folder: action.cwd ?? skill.folder }))
      return `Turn ${to} ${named(yield* planSwitch(builder, agent, to, items))} for ${agent.name}`
    }
    case 'share': {
      const done = yield* sharing(builder, machine, skills, selectAgents(action.with), agents)
      return `Make ${named(done)} available to more agents`
    }
  }
}

function obstacleTo({ verb }: SkillAction, { kind, path, isEntry, plugin }: ChosenSkill): string | undefined {
  if (isEntry) return `is an entry in ${path}, which Foreword does not rewrite.`
  if (kind === 'sub-agent') return 'is a sub-agent, so it is handled as a file: open it in the editor.'
  if (plugin === undefined || verb !== 'share') return undefined
  return `comes with the plugin ${code(plugin)}, and a link to it would break at an update. Copy it to your skills first.`
}

function* deleting(
  builder: PlanBuilder,
  original: Machine,
  skills: readonly LocatedSkill[],
  realFiles = false,
): Task<string> {
  const unlinked = new Set<LocatedSkill>()
  const done = yield* eachInTurn(builder, skills, 'deleted', (machine, skill) => {
    const place = placeFor(machine, skill.folder)
    if (!realFiles && isLinkedIn(place, skill)) unlinked.add(skill)
    const plan = unlinked.has(skill) ? planUnlink(place, skill) : planDelete(place.files, skill)
    return onBehalfOfProject(place, skill, plan)
  })
  keepLocks(builder, original, done, { verb: 'delete' })
  const [links, real] = [done.filter((skill) => unlinked.has(skill)), done.filter((skill) => !unlinked.has(skill))]
  if (links.length === 0) return `Delete ${named(real)}`
  const unlinking = `the link${links.length === 1 ? '' : 's'} to ${named(links)}`
  return real.length === 0 ? `Remove ${unlinking}` : `Delete ${named(real)}, and remove ${unlinking}`
}

function* sharing(
  builder: PlanBuilder,
  original: Machine,
  skills: readonly LocatedSkill[],
  wanted: readonly Agent[],
  agents: readonly Agent[],
): Task<LocatedSkill[]> {
  const wishes = withOwnFolders(builder, skills).map((skill) => ({ ...skill, agents: wanted }))
  const shared: { wish: LocatedSkill; made: string[] }[] = []
  for (const group of groupBy(wishes, ({ folder = '' }) => folder).values())
    shared.push(...(yield* planAvailability(builder, group[0].folder, group)))
  // A link or copy for one agent may lie where another, which has the skill turned off, would find it.
  const passages = shared.flatMap(({ wish, made }) =>
    made.map((path) => ({ was: wish, now: { ...wish, path }, isLastOfName: false })),
  )
  yield* keepTurnedOff(builder, original, agents, passages)
  if (shared.length === 0 && builder.plan.skipped?.length === 0) skip(builder, 'These agents get it already.')
  return shared.map(({ wish }) => wish)
}

function withOwnFolders(builder: PlanBuilder, skills: readonly LocatedSkill[]): LocatedSkill[] {
  const { files } = nowhere(builder.machine)
  return skills.filter((skill) => {
    if (bundleFolder(files, skill)) return true
    skip(builder, `${code(skill.path)} has no folder of its own, so it is handled as a file: open it in the editor.`)
    return false
  })
}

export function* planImport(machine: Machine, { folder, to, agents }: ImportRequest): Task<NamedPlan> {
  const { files, path, realCwd } = openPlace(machine, readTypedPath(machine, machine.home, folder))
  const sources = yield* findSkills(files, realCwd)
  if (sources.length === 0) throw new InputError(`There is no SKILL.md in ${realCwd}, or in any folder inside it.`)
  const skills = sources.map((source): ChosenSkill => ({
    name: path.basename(source),
    kind: 'skill',
    path: path.join(source, 'SKILL.md'),
    paths: [],
  }))
  const builder = new PlanBuilder(machine)
  const done = yield* carry(builder, machine, skills, { verb: 'import', to, agents: selectAgents(agents) })
  return { summary: `Import ${named(done)} to ${destination(machine, to)}`, ...builder.plan }
}
