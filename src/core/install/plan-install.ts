// Installs and updates skills, with their entries in the lock files, as one change.
import type { Agent } from '../agent-kit/agent'
import { selectAgents } from '../agents/select'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { contentsAt } from '../changes/change'
import { forProject, PlanBuilder, type NamedPlan, type Plan } from '../changes/plan'
import { entryAt } from '../disk/links'
import { withWrites, type Machine } from '../disk/place'
import { nowhere } from '../projects/personal'
import { planAvailability } from '../skills/availability'
import { bestHomes } from '../skills/best-homes'
import { namesIn } from '../skills/bundle'
import { filling } from '../skills/bundle-copy'
import { eachInTurn, named, placeFor } from '../skills/chosen'
import { entryFor, hashIn } from '../skills/origins/lock-entry'
import { folderNameOf, planEntry } from '../skills/origins/lock-file'
import { Locks } from '../skills/origins/locks'
import { code, list } from '../text/words'
import { altersAny, asInstalled, mergeCopies, runBitNotes, type Candidate, type Resolution } from './candidate'
import { isVersion } from './describe'
import { cautionsOfSource } from './source-cautions'
import { skillFileIn } from './upstream'

export interface InstallRequest {
  kind: 'install'
  candidates: readonly Candidate[]
  resolutions?: readonly Resolution[]
  /** Those that should get a new skill. */
  agents: readonly string[]
}

type Placed = Candidate & { target?: string }

const participleOf = ({ target }: Placed): string => (target ? 'installed' : 'updated')

export function* planInstall(machine: Machine, request: InstallRequest): Task<NamedPlan> {
  const builder = new PlanBuilder(machine)
  const agents = selectAgents(request.agents)
  const done: Placed[] = []
  for (const group of groupBy(request.candidates, ({ project = '' }) => project).values()) {
    const { project } = group[0]
    const placed = yield* withTargets(builder.machine, group, agents)
    const taken = new Set<string>()
    const planned = yield* eachInTurn(builder, placed, participleOf, (now, each) => {
      if (taken.has(folderNameOf(each.name))) throw new InputError('Another skill of that name comes before it.')
      taken.add(folderNameOf(each.name))
      return planOne(new Locks(now), each, request.resolutions)
    })
    const { files, path } = nowhere(builder.machine)
    const wishes = planned.flatMap(({ name, target, upstream }) =>
      target ? { name, agents, path: files.realPathSoFar(path.join(target, skillFileIn(upstream.files) ?? '')) } : [],
    )
    if (wishes.length > 0) yield* planAvailability(builder, project, wishes)
    done.push(...planned)
  }
  const [added, updated] = [done.filter(({ target }) => target), done.filter(({ target }) => !target)]
  const also = updated.length > 0 ? `, and update ${named(updated)}` : ''
  return { summary: added.length > 0 ? `Install ${named(added)}${also}` : `Update ${named(updated)}`, ...builder.plan }
}

/** Gives each new skill of one project the folder in which most of the agents find it. */
function* withTargets(machine: Machine, candidates: readonly Candidate[], agents: readonly Agent[]): Task<Placed[]> {
  const locks = new Locks(machine)
  const { path, cwd } = locks.place
  const fresh = candidates.filter((each) => locks.foldersOf(each).length === 0)
  const project = fresh[0]?.project
  if (fresh.length === 0) return [...candidates]
  // The search wants each skill on a disk, so they are put in a folder that does not exist.
  const sources = fresh.map(({ name }, index) => path.join(cwd, String(index), folderNameOf(name)))
  const standIns = fresh.flatMap((each, index) => {
    const own = skillFileIn(each.upstream.files) ?? ''
    const after = asInstalled(machine, each, each.upstream.files).get(own)
    return after ? { path: path.join(sources[index] ?? '', own), after } : []
  })
  const place = placeFor(withWrites(machine, standIns), project)
  const homes = yield* bestHomes(place, agents, project === undefined, sources, locks.homesOf(project))
  const targets = new Map(fresh.map((each, index) => [each, behindLink(locks, project, homes[index] ?? '')]))
  return candidates.map((each) => ({ ...each, target: targets.get(each) }))
}

/** A skill that is missing often leaves its links behind. It goes back to where they lead. */
function behindLink(locks: Locks, project: string | undefined, target: string): string {
  const { files, path } = locks.place
  const contents = files.isLink(target) ? contentsAt(files, target) : undefined
  if (contents?.kind !== 'link') return target
  const end = path.resolve(files.realPathSoFar(path.dirname(target)), contents.target)
  const places = locks.homesOf(project).map((home) => path.join(home, path.basename(target)))
  return places.find((at) => entryAt(files, at) === entryAt(files, end)) ?? target
}

function planOne(locks: Locks, candidate: Placed, resolutions?: readonly Resolution[]): Plan {
  const { place } = locks
  const { files } = place
  const { name, project, target, upstream, installed } = candidate
  const lock = locks.of(project)
  const old = lock.byFolder.get(folderNameOf(name))
  const hash = old && hashIn(old.entry)
  if (!target && hash !== installed?.hash)
    throw new InputError('Its entry in the lock file has changed since the source was read. Ask again.')
  const merged = target ? [] : mergeCopies(locks, candidate, resolutions)
  if (!target && hash && isVersion(candidate, hash) && !altersAny(place.machine, merged))
    throw new InputError('It is up to date.')
  if (target && files.exists(target) && (files.isLink(target) || namesIn(files, target).length > 0))
    throw new InputError(`${code(target)} is in the way.`)

  const copies = target
    ? [{ folder: target, bundle: asInstalled(place.machine, candidate, upstream.files), conflicts: [] }]
    : merged
  const open = [...new Set(copies.flatMap(({ conflicts }) => conflicts.map((each) => code(each.name))))]
  const stale = merged
    .flatMap(({ conflicts }) => conflicts)
    .find(({ path }) => resolutions?.some((each) => each.path === path))
  if (stale)
    throw new InputError(`Your ${code(stale.name)} has changed since you chose. Close this list, and ask again.`)
  if (open.length > 0)
    throw new InputError(`Choose between your ${list(open)} and the source’s first. Nothing of it is overwritten.`)
  const writes = forProject(
    project,
    copies.flatMap(({ folder, bundle }) => filling(files, folder, bundle).writes),
  )
  const notes = [...cautionsOfSource(locks, candidate), ...runBitNotes(place.machine, merged)]
  if (lock.trouble)
    return { writes, notes: [...notes, `${lock.trouble} So the source of ${code(name)} is not recorded.`] }
  const entry = planEntry(place, project, old?.name ?? name, entryFor(place, project, upstream, old?.entry))
  return { writes: [...writes, ...entry.writes], notes }
}
