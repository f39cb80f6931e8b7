import type { Agent } from '../agents/agent'
import { Look } from './look'
import { guidanceOnTheWay } from './nearby'
import type { Place } from './place'
import type { Preview } from './types'

/** What each agent gets when it is started in a place and, optionally, then reads a file. */
export function previewsOf(place: Place, agents: readonly Agent[], readFile?: string): Preview[] {
  const nearby = guidanceOnTheWay(place)
  return agents.map((agent) => new Look(agent, place, readFile).preview(nearby))
}
