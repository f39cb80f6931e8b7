import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import type { Skill } from '../agent-kit/types'
import { agents as allAgents } from '../agents/registry'
import type { Task } from '../base/task'
import type { PlanBuilder } from '../changes/plan'
import type { Write } from '../disk/contents'
import type { Place } from '../disk/place'
import { code, list } from '../text/words'
import type { Located } from './bundle-folder'
import { placeFor, skip } from './chosen'
import { optionIn, smallestCover, type Option } from './share-options'
import { isUsable, Standings } from './standings'

/** The folders that agents search for skills: a project folder's, or with none, the personal ones. */
export function skillFolders(place: Place, agents: readonly Agent[], isPersonal: boolean): string[] {
  const foldersOf = (agent: Agent): string[] =>
    isPersonal
      ? agent
          .personal(new Run(place, agent.name))
          .flatMap(({ kind, path, isPartlyRead }) => (kind === 'skills' && !isPartlyRead ? path : []))
      : agent.names.skills.map((name) => place.path.join(place.cwd, name))
  const searchers = (folder: string): number => allAgents.filter((agent) => foldersOf(agent).includes(folder)).length
  const folders = [...new Set(agents.flatMap(foldersOf))].filter(
    (folder) => !isPersonal || folder.startsWith(place.machine.home) || place.files.exists(folder),
  )
  // Of two that serve equally well, the one that more agents know is the better home.
  return folders
    .map((folder) => [folder, searchers(folder)] as const)
    .sort((a, b) => b[1] - a[1])
    .map(([folder]) => folder)
}

/** A skill with a folder of its own, and the agents that should get it. */
export interface Wish extends Located {
  name: string
  agents: readonly Agent[]
}

interface Need<Item> {
  wish: Item
  /** The agents that lack it, each with the verdict that best says why. */
  lacking: Map<Agent, Skill | undefined>
  options: Option[]
}

/**
 * Adds the fewest links and copies by which the agents get the skills, in one folder or among the personal skills. Each
 * is tried on the overlay, and then all together. Returns the skills that got any, with their new files.
 */
export function* planAvailability<Item extends Wish>(
  builder: PlanBuilder,
  folder: string | undefined,
  wishes: readonly Item[],
): Task<{ wish: Item; made: string[] }[]> {
  const place = placeFor(builder.machine, folder)
  const { path } = place
  const needs = needsOf(builder, place, wishes)
  const agents = [...new Set(needs.flatMap(({ lacking }) => [...lacking.keys()]))]
  const homes = skillFolders(place, agents, folder === undefined)
  for (const [done, home] of homes.entries()) {
    for (const isLink of [true, false]) {
      yield { what: 'Trying links and copies', done, total: homes.length }
      tryIn(place, home, isLink, needs)
    }
  }

  const chosen = needs.map((need) => ({ ...need, options: smallestCover(need.options) }))
  const proof = standingsAfter(
    place,
    chosen.flatMap(({ options }) => options.flatMap(({ writes }) => writes)),
  )
  const shared = chosen.map(({ wish, lacking, options }) => {
    const made = options.map(({ target }) => path.join(target, path.basename(wish.path)))
    for (const [agent, verdict] of lacking) {
      if ([wish.path, ...made].some((file) => isUsable(proof(agent).on(file)[0]))) continue
      skip(builder, `${agent.name} does not get ${code(wish.name)}. ${verdict?.reason ?? 'No link or copy helps.'}`)
    }
    return { wish, made, options: options.filter(({ writes }) => writes.length > 0) }
  })
  for (const { options } of shared) {
    for (const option of options) builder.add(option)
    const copies = options.filter(({ isLink }) => !isLink).map(({ target }) => code(place.show(target)))
    const note = `A link would not do at ${list(copies)}, so the skill is copied there. Later edits will not reach a copy.`
    if (copies.length > 0) builder.add({ writes: [], notes: [note] })
  }
  return shared.filter(({ options }) => options.length > 0)
}

function standingsAfter(place: Place, writes: readonly Write[]): (agent: Agent) => Standings {
  const after = place.after(writes)
  const known = new Map<Agent, Standings>()
  return (agent) => {
    const standings = known.get(agent) ?? new Standings(agent, after)
    known.set(agent, standings)
    return standings
  }
}

/** An agent that has a skill turned off does not lack it: a duplicate would only get round the setting. */
function needsOf<Item extends Wish>(builder: PlanBuilder, place: Place, wishes: readonly Item[]): Need<Item>[] {
  const now = standingsAfter(place, [])
  return wishes.map((wish) => {
    const lacking = new Map<Agent, Skill | undefined>()
    for (const agent of wish.agents) {
      const [verdict] = now(agent).on(wish.path)
      if (isUsable(verdict)) continue
      const off = now(agent).turnedOff(wish)
      if (off) skip(builder, `${agent.name} has ${code(wish.name)} turned off, so turn it on instead. ${off.reason}`)
      else lacking.set(agent, verdict)
    }
    return { wish, lacking, options: [] }
  })
}

/** Tries a link to each skill, or a copy of each, in one folder. All go at once, since an agent reads every skill for each try. */
function tryIn(place: Place, home: string, isLink: boolean, needs: readonly Need<Wish>[]): void {
  const { path } = place
  const tries = new Map<string, { need: Need<Wish>; option: Option }>()
  for (const need of needs) {
    const isServed = ({ target, serves }: Option): boolean =>
      path.dirname(target) === home && serves.length === need.lacking.size
    if (need.lacking.size === 0 || need.options.some(isServed)) continue
    const option = optionIn(place, home, path.dirname(need.wish.path), isLink)
    if (option && !tries.has(option.target)) tries.set(option.target, { need, option })
  }
  const after = standingsAfter(
    place,
    [...tries.values()].flatMap(({ option }) => option.writes),
  )
  const readsPartly = (agent: Agent): boolean =>
    agent.personal(new Run(place, agent.name)).some((own) => own.isPartlyRead && own.path === home)
  const partial = [...new Set(needs.flatMap(({ lacking }) => [...lacking.keys()]))].filter(readsPartly)
  for (const { need, option } of tries.values()) {
    for (const [agent, known] of need.lacking) {
      if (partial.includes(agent)) continue
      const [verdict] = after(agent).on(path.join(option.target, path.basename(need.wish.path)))
      if (isUsable(verdict)) option.serves.push(agent)
      else need.lacking.set(agent, known ?? verdict)
    }
    if (option.serves.length > 0) need.options.push(option)
  }
}
