import { selectAgents } from '../agents/select'
import { withProgress, type Task } from '../base/task'
import { effectOn, type Effect } from '../changes/effect'
import { isIgnoredByGit } from '../changes/moved-text'
import { folderOfFile, ownerOf, pairsOf, type KnownProject, type Owner } from '../changes/surroundings'
import type { Write } from '../disk/contents'
import { entryAt } from '../disk/links'
import { isWithin } from '../disk/paths'
import { withWrites, type Machine } from '../disk/place'
import { findingsOf } from '../findings/findings'
import { lostText, type LostText } from '../findings/lost-text'
import { newFindingsOf, type NewFinding } from '../findings/newcomers'
import { auditOf, findingsOfTarget, openTarget } from '../findings/target'
import { isMarker } from '../library/markers'
import type { CountTokens } from '../preview/cost'
import { isPersonalPath, nowhere } from '../projects/personal'
import { personalFileTest } from '../projects/trust'
import { number } from '../text/words'
import { listProject } from './inspect'

const MAX_FOLDERS_TRIED = 1000
const MAX_PROJECTS_AUDITED = 100

export interface EffectRequest {
  writes: readonly Write[]
  agents: readonly string[]
  projects: readonly KnownProject[]
  /** The folder that the user is looking at, which is tried first. */
  cwd?: string
}

/** All that follows from a change, worked out on the disk as it would be. */
export interface Consequences {
  effects: Effect[]
  lost: LostText[]
  /** Errors and warnings that are not there today. */
  newFindings: NewFinding[]
  /** The written files that git ignores. */
  ignored: string[]
  /** What was not worked out. */
  caveats: string[]
}

export function* effectOfChange(given: Machine, request: EffectRequest, countTokens: CountTokens): Task<Consequences> {
  const { writes } = request
  const machine = { ...given, countTokens }
  const { folders, owners } = yield* surroundings(machine, request)
  const pairs = pairsOf(machine, writes, folders.slice(0, MAX_FOLDERS_TRIED))
  const written = new Set(writes.map(({ path }) => path))
  const agents = selectAgents(request.agents)
  const effects: Effect[] = []
  for (const agent of agents) {
    yield { what: 'Working out what each agent gets', done: effects.length, total: agents.length }
    effects.push(yield* effectOn(agent, pairs, written, countTokens))
  }

  const audited = owners.filter((owner) => !owner?.isLoose)
  const newFindings: NewFinding[] = []
  const remaining: string[] = []
  for (const [done, project] of audited.slice(0, MAX_PROJECTS_AUDITED).entries()) {
    const progress = { what: 'Looking for new findings', done, total: Math.min(audited.length, MAX_PROJECTS_AUDITED) }
    const target = yield* openTarget(machine, { project, agents: request.agents })
    const before = yield* withProgress(progress, findingsOfTarget(machine, target))
    const audit = yield* withProgress(progress, auditOf(machine, target, writes))
    newFindings.push(...newFindingsOf(before, yield* withProgress(progress, findingsOf(audit)), writes))
    remaining.push(...audit.index.files.map(({ path }) => path))
  }

  const after = nowhere(withWrites(machine, writes))
  const isIgnored = (write: Write): boolean =>
    write.after.kind !== 'absent' && !isPersonalPath(after, write.path) && isIgnoredByGit(after, write.path)
  return {
    effects,
    lost: lostText(after.files, writes, remaining, isMarker),
    newFindings,
    ignored: writes.filter(isIgnored).map(({ path }) => path),
    caveats: [
      ...(folders.length > MAX_FOLDERS_TRIED
        ? [`The effects are those in the first ${number(MAX_FOLDERS_TRIED)} folders.`]
        : []),
      ...(audited.length > MAX_PROJECTS_AUDITED
        ? [`New findings were looked for in the first ${MAX_PROJECTS_AUDITED} projects.`]
        : []),
    ],
  }
}

/** The folders to try, the files' own first, and the files' projects. No project stands for the personal files. */
function* surroundings(
  machine: Machine,
  { writes, projects, cwd }: EffectRequest,
): Task<{ folders: string[]; owners: (Owner | undefined)[] }> {
  const place = nowhere(machine)
  const folders = new Set<string>(cwd === undefined ? [] : [cwd])
  const owners = new Map<string | undefined, Owner | undefined>()
  const written = new Set(writes.flatMap(({ path, via }) => (via ? [via, path] : [path])))
  for (const file of written) {
    const owner = ownerOf(place, projects, file)
    owners.set(owner?.path, owner)
    const isInside = owner && isWithin(place.path, owner.path, entryAt(place.files, file))
    folders.add(isInside ? folderOfFile(place.files, owner.path, file) : (owner?.path ?? place.cwd))
    yield
  }
  for (const { project: path } of writes)
    if (path && !owners.has(path)) owners.set(path, projects.find((each) => each.path === path) ?? { path })
  // The personal files may link to one of them, or import it.
  const isPersonal = owners.has(undefined) || writes.map(({ path }) => path).some(personalFileTest(machine))
  if (isPersonal) {
    owners.set(undefined, undefined)
    folders.add(place.cwd)
  }

  const readers: Owner[] = projects.filter(({ reads }) => isPersonal || reads?.some((at) => written.has(at)))
  for (const project of [...owners.values(), ...readers]) {
    // It stops once there are more than will be tried.
    if (folders.size > MAX_FOLDERS_TRIED) break
    if (project && !project.isLoose)
      for (const folder of (yield* listProject(machine, project)).folders) folders.add(folder)
  }
  return { folders: [...folders], owners: [...owners.values()] }
}
