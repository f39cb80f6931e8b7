// Memory that an agent keeps for another folder than this one.
import type { Memory } from '../agent-kit/agent'
import { code } from '../text/words'
import type { AgentView } from './agent-view'

/** The file that the agent's memory of this folder starts from, if it has a place for one. */
export function ownMemoryOf({ agent, run }: AgentView): string | undefined {
  return agent.personal(run).find(({ role }) => role === 'memory')?.path
}

export function whoseMemory(view: AgentView, { folder, isSpellingUnsure, isOrphan }: Memory): string {
  const { place, agent } = view
  const own = ownMemoryOf(view)
  const named = `${code(place.show(folder))}${isSpellingUnsure ? ' or one spelled much like it' : ''}`
  const whose = `It is the memory of another folder, ${named}${isOrphan ? ', which no longer exists' : ''}.`
  const here = own
    ? `This folder’s is in ${code(place.show(place.path.dirname(own)))}.`
    : `${agent.name} has none for this folder yet.`
  return `${whose} ${here}`
}

export const MOVE_MEMORY = 'If the project was renamed or moved, move the memory too.'
