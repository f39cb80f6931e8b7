// The `budget` of a project's config.
import { agentById, selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { isRecord } from '../formats/json'

export interface Budget {
  /** By agent. One that is not here has no cap. */
  tokens: ReadonlyMap<string, number>
  /** Where it is set. */
  path: string
  line: number
}

const isCap = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0

/** One number for every agent, or an object with one for each. */
export function capsIn(value: unknown): Budget['tokens'] {
  if (isCap(value)) return new Map(selectAgents().map(({ id }) => [id, value]))
  if (!isRecord(value))
    throw new InputError(
      '"budget" is not a whole number of tokens, such as 4000, or one for each agent, such as { "ID": 4000 }.',
    )
  return new Map(
    Object.entries(value).map(([id, cap]) => {
      const agent = agentById(id)
      if (!isCap(cap)) throw new InputError(`The "budget" of "${id}" is not a whole number of tokens, such as 4000.`)
      return [agent.id, cap]
    }),
  )
}
