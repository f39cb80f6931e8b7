// What hooks and MCP servers added to the last run, set beside the items of a context.
import type { Measure } from '../../../core'
import type { Item } from '../../../shared/context'

/** A size goes by name, so it is an item's own only if no other that runs has that name. */
export function sizeOf(item: Item, items: readonly Item[], sizes: readonly Measure[]): Measure | undefined {
  const isNamesake = ({ kind, name }: Item | Measure): boolean => kind === item.kind && name === item.name
  if (item.state !== 'runs') return undefined
  return items.some((other) => other !== item && other.state === 'runs' && isNamesake(other))
    ? undefined
    : sizes.find(isNamesake)
}
