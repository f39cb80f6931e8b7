// Foreword's own limits on what settings and plugins may ask it to read. Claude Code is not known to have them.
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { number } from '../../text/words'

const MAX_ITEMS = 500

/** `what` is a plural noun. */
export function firstFew<T>(run: Run, what: string, items: readonly T[], max = MAX_ITEMS): T[] {
  if (items.length > max) run.warn(`Foreword shows only the first ${number(max)} ${what}.`)
  return items.slice(0, max)
}

/** A path from a file, made absolute. Undefined if it is no path, or if looking at it would call another machine. */
export function pathFrom({ path, realCwd, home }: Run, base: string, value: unknown): string | undefined {
  if (typeof value !== 'string' || value === '' || value.includes('\0') || isOverlong(value)) return undefined
  const at = path.resolve(base, value)
  const { root } = path.parse(at)
  const isRemote = root.startsWith('\\\\') && ![realCwd, home].some((own) => own.startsWith(root))
  return isRemote ? undefined : at
}
