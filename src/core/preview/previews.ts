import type { Agent } from '../agent-kit/agent'
import type { Place } from '../disk/place'
import { AgentView } from './agent-view'
import { guidanceOnTheWay } from './nearby'
import type { Preview } from './types'

/** What each agent gets when it is started in a place and, optionally, then reads a file. */
export function previewsOf(place: Place, agents: readonly Agent[], readFile?: string): Preview[] {
  const nearby = guidanceOnTheWay(place)
  return agents.map((agent) => new AgentView(agent, place, readFile).preview(nearby))
}
