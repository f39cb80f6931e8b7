// For each skill and sub-agent of one agent, the runs that were offered it and the times that it was used.
import type { Agent } from '../agent-kit/agent'
import type { Named, Usable } from '../agent-kit/transcripts'
import type { Task } from '../base/task'
import { pathOf, type Machine } from '../disk/place'
import type { ContextItem } from '../preview/context'
import type { CountTokens } from '../preview/cost'
import { nowhere } from '../projects/personal'
import { remembered } from './notes'
import { Offer } from './offer'
import { placeOfRun, type AgentRun } from './runs'

export interface Tally {
  key: string
  kind: Usable
  name: string
  path?: string
  plugin?: string
  /** The newest first. */
  runs: AgentRun[]
  useTimes: number[]
  /** By the folders of those runs, where the agent still offers it. The folder of the newest comes first. */
  today: Map<string, { item: ContextItem; offer: Offer }>
}

const USABLE: readonly Usable[] = ['skill', 'sub-agent']

/** A skill that is known only by its file goes by the name of its folder. */
export function nameOf(machine: Machine, { name, path: at = '' }: Named): string {
  const path = pathOf(machine)
  return name ?? (/^skill\.md$/i.test(path.basename(at)) ? path.basename(path.dirname(at)) : path.parse(at).name)
}

/** `runs` are those of the period. `older` ones may have been resumed in it, and only their uses since `from` count. */
export function* talliesOf(
  machine: Machine,
  agent: Agent,
  { runs, older, from }: { runs: readonly AgentRun[]; older: readonly AgentRun[]; from: number },
  countTokens: CountTokens,
): Task<Tally[]> {
  const tallies = new Map<string, Tally>()
  const offers = new Map<string, Offer>()
  // In a folder that is gone, the personal skills can still be told.
  function offerIn(cwd: string): Offer {
    const open = (): Offer => {
      const place = placeOfRun(machine, cwd) ?? nowhere(machine)
      return offers.get(place.cwd) ?? remembered(offers, place.cwd, () => new Offer(agent, place, countTokens))
    }
    return remembered(offers, cwd, open)
  }

  function tallyFor(offer: Offer, kind: Usable, named: Named): Tally {
    const item = offer.find(kind, named)
    const [name, path] = [item?.name ?? nameOf(machine, named), item?.path ?? named.path]
    const key = JSON.stringify([agent.id, kind, name, path && offer.real(path)])
    return remembered(tallies, key, () => ({
      key,
      kind,
      name,
      path,
      plugin: item?.plugin,
      runs: [],
      useTimes: [],
      today: new Map(),
    }))
  }

  const resolved = new Map<Named[], Map<string, Tally[]>>()
  function offeredTo({ cwd, offered }: AgentRun, kind: Usable): Tally[] {
    const list = offered[kind]
    if (!list) return []
    const resolve = (named: Named): Tally => {
      const offer = offerIn(cwd)
      const [tally, item] = [tallyFor(offer, kind, named), offer.find(kind, named)]
      if (item?.state === 'offered' && offer.place.cwd === cwd) tally.today.set(cwd, { item, offer })
      return tally
    }
    const byFolder = remembered(resolved, list, () => new Map<string, Tally[]>())
    return remembered(byFolder, cwd, () => [...new Set(list.map(resolve))])
  }

  function usedIn(run: AgentRun, kind: Usable, use: Named): Tally | undefined {
    const offer = offerIn(run.cwd)
    const isMeant = ({ name, path }: Named): boolean =>
      use.path && path ? offer.real(path) === offer.real(use.path) : name !== undefined && name === use.name
    const listed = run.offered[kind]?.find(isMeant)
    const named = listed ?? (offer.find(kind, use) && use)
    return named && tallyFor(offer, kind, named)
  }

  for (const run of runs) {
    for (const tally of USABLE.flatMap((kind) => offeredTo(run, kind))) tally.runs.push(run)
    yield
  }
  for (const run of [...runs, ...older]) {
    const known = new Map<string, Tally | undefined>()
    for (const { kind, name, path, time = run.time } of run.uses) {
      if (time >= from && (name ?? path))
        remembered(known, `${kind} ${name} ${path}`, () => usedIn(run, kind, { name, path }))?.useTimes.push(time)
    }
    yield
  }
  return [...tallies.values()]
}
