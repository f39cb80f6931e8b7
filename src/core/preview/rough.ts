// What is counted for an agent whose text is not known: about what its files add, with none of its own wording.
import { isKnown, type Agent } from '../agent-kit/agent'
import type { Skill } from '../agent-kit/types'
import type { CountTokens } from './cost'

export interface Rough {
  /** The agent's text is not known, so the tokens are reckoned from its files. Show that wherever they are shown. */
  isRough?: true
}

export const roughnessOf = (agent: Agent): Rough => (isKnown(agent, 'text') ? {} : { isRough: true })

export function roughSkillTokens({ name, description, state }: Skill, countTokens: CountTokens): number | undefined {
  return state === 'offered' ? countTokens(`${name}: ${description}`) : undefined
}
