import type { Agent } from '../agent-kit/agent'
import type { Place } from '../disk/place'
import { AgentView } from './agent-view'
import { withTokens, type CountTokens } from './cost'
import { guidanceOnTheWay } from './nearby'
import type { Preview } from './types'

/** What each agent gets when it is started in a place and, optionally, then reads a file. */
export function previewsOf(
  place: Place,
  agents: readonly Agent[],
  readFile?: string,
  countTokens?: CountTokens,
): Preview[] {
  const nearby = guidanceOnTheWay(place)
  const previews = agents.map((agent) => new AgentView(agent, place, readFile).preview(nearby, countTokens))
  return countTokens ? previews.map((each) => withTokens(each, countTokens)) : previews
}
