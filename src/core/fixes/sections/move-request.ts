// Moves that the user has chosen, in the editor or from a proposal.
import { selectAgents } from '../../agents/select'
import { groupBy } from '../../base/group-by'
import { InputError } from '../../base/input-error'
import type { Task } from '../../base/task'
import { writingThrough } from '../../changes/change'
import { PlanBuilder, type NamedPlan } from '../../changes/plan'
import { ownerOf, type KnownProject, type Owner } from '../../changes/surroundings'
import { ABSENT } from '../../disk/contents'
import { Place, type Machine } from '../../disk/place'
import { stampOf } from '../../disk/stamps'
import { shownTitle } from '../../findings/sections/pages'
import { indexOf, openTarget } from '../../findings/target'
import { nowhere } from '../../projects/personal'
import { code, count } from '../../text/words'
import { arrivalOf, lossesOf, type Arrival } from './arrivals'
import { filesFor, type Setting } from './destinations'
import { sectionAt } from './move'
import { cautionsFor, planOfMoves, writesOfMoves, type MoveInFile } from './plan'
import { linkingIn } from './propose'

/** `stamp` is that of the file in which the user saw the line. */
export type ChosenMove = MoveInFile & { stamp: string }

interface Scene {
  agents: readonly string[]
  projects: readonly KnownProject[]
}

export interface MoveRequest extends Scene {
  kind: 'move'
  moves: ChosenMove[]
}

/** One file that a section could move to. */
export interface MoveOption {
  file: string
  shown: string
  exists: boolean
  arrivals: Arrival[]
  cautions: string[]
}

export function requireUnchanged(place: Place, moves: readonly ChosenMove[]): void {
  for (const [path, own] of groupBy(moves, (move) => move.path)) {
    const stamp = stampOf(writingThrough(place.files, path, ABSENT).before)
    if (own.some((move) => move.stamp !== stamp))
      throw new InputError(`${code(place.show(path))} has changed since its sections were listed. Choose them again.`)
  }
}

function settingFor(machine: Machine, owner: Owner | undefined, agents: readonly string[]): Setting {
  const top = owner ? new Place(machine, owner.path) : nowhere(machine)
  return { top, isPersonal: !owner, agents: selectAgents(agents) }
}

export function* planMoves(machine: Machine, { moves, agents, projects }: MoveRequest): Task<NamedPlan> {
  const place = nowhere(machine)
  requireUnchanged(place, moves)
  const names = groupBy(new Set(moves.map(({ path }) => path)), (path) => place.files.realPath(path) ?? path)
  const twice = [...names.values()].find(({ length }) => length > 1)
  if (twice) throw new InputError(`${code(place.show(twice[0]))} is named twice, by way of a link.`)

  const builder = new PlanBuilder(machine)
  for (const own of groupBy(moves, ({ path }) => ownerOf(place, projects, path)?.path ?? '').values()) {
    const owner = ownerOf(place, projects, own[0].path)
    const listing = owner?.isLoose ? undefined : yield* openTarget(machine, { project: owner, agents: [] })
    const linking = listing ? linkingIn(yield* indexOf(machine, listing)) : []
    builder.add(yield* planOfMoves(settingFor(builder.machine, owner, agents), own, linking))
  }
  const [only] = moves
  if (!only || moves.length > 1) return { summary: `Move ${count(moves.length, 'section')}`, ...builder.plan }
  const { file, section } = sectionAt(place, only.path, only.line)
  const summary = `Move “${shownTitle(section, file)}” out of ${code(place.path.basename(only.path))}`
  return { summary, ...builder.plan }
}

/** Each file that would do for a move, with when each agent would get the text there. The best is first. */
export function* moveOptions(
  machine: Machine,
  { move, agents, projects }: Scene & { move: ChosenMove },
): Task<MoveOption[]> {
  const setting = settingFor(machine, ownerOf(nowhere(machine), projects, move.path), agents)
  const { top } = setting
  requireUnchanged(top, [move])
  const { file, section } = sectionAt(top, move.path, move.line)
  const options: MoveOption[] = []
  const harmful = new Set<string>()
  const refusals: InputError[] = []
  for (const at of filesFor(setting, file, section, move.to)) {
    try {
      const to = move.to.kind === 'page' ? move.to : { ...move.to, file: at }
      const { writes, moved } = yield* writesOfMoves(setting, [{ ...move, to }], [])
      const after = top.after(writes)
      const arrivals = moved.flatMap((each) => setting.agents.map((agent) => arrivalOf(setting, after, agent, each)))
      const losses = moved.flatMap((each) => lossesOf(setting, after, each))
      if (losses.length > 0) harmful.add(at)
      const leads = moved.flatMap(({ target }) =>
        target === top.canonical(at)
          ? []
          : `${code(top.show(at))} is a link, so the text goes to ${code(top.show(target))}.`,
      )
      const cautions = [...losses, ...leads, ...cautionsFor(after, moved)]
      options.push({ file: at, shown: top.show(at), exists: top.files.isFile(at), arrivals, cautions })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      refusals.push(error)
    }
  }
  if (options.length === 0 && refusals[0]) throw refusals[0]
  const reach = ({ arrivals }: MoveOption): number =>
    arrivals.filter(({ how }) => how === 'sent' || how === 'offered').length
  const harm = ({ file: at }: MoveOption): number => Number(harmful.has(at))
  return options.sort(
    (a, b) => Number(reach(a) === 0) - Number(reach(b) === 0) || harm(a) - harm(b) || reach(b) - reach(a),
  )
}
