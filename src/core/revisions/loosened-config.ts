// A change is judged by its own config, so one that asks less must not pass unseen.
import { agentById } from '../agents/select'
import { CONFIG_NAME, type CheckConfig } from '../findings/config'
import { code, count, list } from '../text/words'

const MAX_NAMED = 3

/** A sentence on what the later config lets through, if anything. `dropped` are the agents that it no longer names. */
export function loosening(before: CheckConfig, after: CheckConfig, dropped: readonly string[]): string | undefined {
  const added = (key: 'ignore' | 'exclude'): string[] =>
    after[key].filter((each) => !before[key].includes(each)).map(code)
  const isRaised = [...(before.budget?.tokens ?? [])].some(
    ([agent, cap]) => (after.budget?.tokens.get(agent) ?? Infinity) > cap,
  )
  const ways = [
    ...phrase(
      'leaves out',
      dropped.map((id) => agentById(id).name),
    ),
    ...(isRaised ? [after.budget ? 'allows more tokens' : 'has no budget'] : []),
    ...phrase('ignores', added('ignore')),
    ...phrase('excludes', added('exclude')),
  ]
  return ways.length > 0 ? `This change loosens ${code(CONFIG_NAME)}, which now ${list(ways)}.` : undefined
}

function phrase(verb: string, things: readonly string[]): string[] {
  const more = things.length > MAX_NAMED ? [count(things.length - MAX_NAMED, 'other')] : []
  return things.length > 0 ? [`${verb} ${list([...things.slice(0, MAX_NAMED), ...more])}`] : []
}
