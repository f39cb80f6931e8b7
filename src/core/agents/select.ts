import type { Agent } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import { agents } from './registry'

export function agentById(id: string): Agent {
  const agent = agents.find((known) => known.id === id.toLowerCase())
  if (agent) return agent
  throw new InputError(`There is no agent "${id}". The agents are: ${agents.map((known) => known.id).join(', ')}.`)
}

/** The agents with these ids, in the order given; all of them if there is no list. */
export function selectAgents(ids?: readonly string[]): readonly Agent[] {
  return ids ? [...new Set(ids.map(agentById))] : agents
}
