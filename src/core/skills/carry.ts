// Copying and moving skills to a project, or to the personal skills.
import type { Agent } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { filesAfter, PlanBuilder, type Plan } from '../changes/plan'
import type { Machine } from '../disk/place'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { planCopy, planMove } from './actions'
import { planAvailability } from './availability'
import { bestHomes } from './best-homes'
import { bundleStamp } from './bundle-compare'
import { proveCarried, UnsoundCopy } from './bundle-copy'
import { eachInTurn, placeFor, skip, type LocatedSkill } from './chosen'
import { keepTurnedOff } from './keep-off'
import { isLinkedIn, onBehalfOfProject, planLinkMove } from './linked'
import { isUsable } from './standings'
import { standingsOn } from './switches'

export interface Carrying {
  verb: 'copy' | 'move' | 'import'
  /** A project's top, or absent for the personal skills. */
  to?: string
  /** Of a skill that is linked in, the files themselves are moved. */
  realFiles?: boolean
  agents: readonly Agent[]
  /** The names that other skills have too. */
  sharedNames?: ReadonlySet<string>
}

type Carried = LocatedSkill & { source: string; target: string }

const PARTICIPLES = { copy: 'copied', move: 'moved', import: 'imported' }

/** Each skill must have a folder of its own. Returns those that are carried. */
export function* carry(
  builder: PlanBuilder,
  original: Machine,
  skills: readonly LocatedSkill[],
  how: Carrying,
): Task<LocatedSkill[]> {
  const { files, path } = nowhere(original)
  const sources = skills.map((skill) => path.dirname(skill.path))
  const homes = yield* bestHomes(placeFor(original, how.to), how.agents, how.to === undefined, sources)
  let open = skills.map((skill, index) => ({ ...skill, source: sources[index] ?? '', target: homes[index] ?? '' }))
  for (;;) {
    const { plan, done } = yield* inTurn(original, open, how)
    // Each skill was proved by itself, but a later one may take away what it links to.
    const after = filesAfter(files, plan.writes)
    const broken = new Set<Carried>()
    for (const each of done) {
      try {
        proveCarried(files, plan.writes, each.source, each.target, after)
      } catch (error) {
        if (!(error instanceof UnsoundCopy)) throw error
        skip(builder, `${code(each.name)} is not ${PARTICIPLES[how.verb]}. ${error.message}`)
        broken.add(each)
      }
      yield
    }
    open = open.filter((each) => !broken.has(each))
    if (broken.size > 0) continue
    builder.add(plan)
    if (how.verb === 'move') yield* keepStandings(builder, original, done, how)
    return done
  }
}

function* inTurn(original: Machine, skills: readonly Carried[], how: Carrying): Task<{ plan: Plan; done: Carried[] }> {
  const builder = new PlanBuilder(original)
  const { files } = nowhere(original)
  const taken = new Map<string, Carried>()
  const done = yield* eachInTurn(builder, skills, PARTICIPLES[how.verb], (machine, skill) => {
    const earlier = taken.get(skill.target)
    if (earlier && bundleStamp(files, earlier) !== bundleStamp(files, skill))
      throw new InputError(
        `${code(skill.source)} would replace ${code(earlier.source)}, which goes to the same folder.`,
      )
    const plan = planOne(machine, skill, how)
    taken.set(skill.target, skill)
    return plan
  })
  return { plan: builder.plan, done }
}

function planOne(machine: Machine, skill: Carried, { verb, realFiles }: Carrying): Plan {
  const place = placeFor(machine, skill.folder)
  if (verb !== 'move') return planCopy(place.files, skill.source, skill.target)
  const isLinkMoved = !realFiles && isLinkedIn(place, skill)
  const plan = isLinkMoved ? planLinkMove(place, skill, skill.target) : planMove(place.files, skill, skill.target)
  return onBehalfOfProject(place, skill, plan)
}

/** The agents that had a skill in either place get it at the new one, and those that had it turned off do not. */
function* keepStandings(
  builder: PlanBuilder,
  original: Machine,
  moved: readonly Carried[],
  { to, agents, sharedNames }: Carrying,
): Task<void> {
  const { files, path } = nowhere(builder.machine)
  const before = new Map(agents.map((agent) => [agent, standingsOn(original, agent)]))
  const wishes = moved.map((was) => ({
    was,
    name: was.name,
    path: files.realPathSoFar(path.join(was.target, path.basename(was.path))),
    agents: agents.filter((agent) =>
      [was.folder, to].some((folder) => isUsable(before.get(agent)?.(folder).on(was.path)[0])),
    ),
  }))
  const shared = yield* planAvailability(builder, to, wishes)
  const copies = new Map(shared.map(({ wish, made }) => [wish, made]))
  const passages = wishes.flatMap((wish) =>
    [wish.path, ...(copies.get(wish) ?? [])].map((file) => ({
      was: wish.was,
      now: { name: wish.name, path: file, folder: to },
      isLastOfName: !sharedNames?.has(wish.name),
    })),
  )
  yield* keepTurnedOff(builder, original, agents, passages)
}
