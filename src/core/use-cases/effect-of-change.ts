import { selectAgents } from '../agents/select'
import type { Task } from '../base/task'
import { effectOn, type Effect } from '../changes/effect'
import { folderOfFile, ownerOf, pairsOf, type KnownProject, type Owner } from '../changes/surroundings'
import type { Write } from '../disk/contents'
import { entryAt } from '../disk/links'
import { isWithin } from '../disk/paths'
import type { Machine } from '../disk/place'
import type { CountTokens } from '../preview/cost'
import { nowhere } from '../projects/personal'
import { number } from '../text/words'
import { listProject } from './inspect'

const MAX_FOLDERS_TRIED = 1000

export interface EffectRequest {
  writes: readonly Write[]
  agents: readonly string[]
  projects: readonly KnownProject[]
}

export interface ChangeEffect {
  effects: Effect[]
  warnings: string[]
}

/** What each agent gains and loses by some writes, in every folder that they reach. */
export function* effectOfChange(
  machine: Machine,
  request: EffectRequest,
  countTokens: CountTokens,
): Task<ChangeEffect> {
  const folders = yield* foldersReached(machine, request)
  const pairs = pairsOf(machine, request.writes, folders.slice(0, MAX_FOLDERS_TRIED))
  const agents = selectAgents(request.agents)
  const effects: Effect[] = []
  for (const agent of agents) {
    yield { what: 'Working out the effect', done: effects.length, total: agents.length }
    effects.push(yield* effectOn(agent, pairs, countTokens))
  }
  const isPartial = folders.length > MAX_FOLDERS_TRIED
  return {
    effects,
    warnings: isPartial ? [`The effects are those in the first ${number(MAX_FOLDERS_TRIED)} folders.`] : [],
  }
}

/** The files' own folders first. It stops once there are more than will be tried. */
function* foldersReached(machine: Machine, { writes, projects }: EffectRequest): Task<string[]> {
  const place = nowhere(machine)
  const folders = new Set<string>()
  const owners = new Map<string, Owner>()
  const written = new Set(writes.flatMap(({ path, via }) => (via ? [via, path] : [path])))
  for (const file of written) {
    const owner = ownerOf(place, projects, file)
    if (owner) owners.set(owner.path, owner)
    const isInside = owner && isWithin(place.path, owner.path, entryAt(place.files, file))
    folders.add(isInside ? folderOfFile(place.files, owner.path, file) : (owner?.path ?? place.cwd))
    yield
  }
  const readers = projects.filter(({ reads }) => folders.has(place.cwd) || reads?.some((at) => written.has(at)))
  for (const project of [...owners.values(), ...readers] as Owner[]) {
    if (folders.size > MAX_FOLDERS_TRIED) break
    if (!project.isLoose) for (const folder of (yield* listProject(machine, project)).folders) folders.add(folder)
  }
  return [...folders]
}
