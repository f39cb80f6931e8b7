import type { ChangeSpec } from '@codemirror/state'

/** One change from a text to another, which leaves their equal starts and ends alone. */
export function changeTo(old: string, next: string): ChangeSpec {
  let start = 0
  let end = 0
  while (start < old.length && old[start] === next[start]) start++
  while (end < Math.min(old.length, next.length) - start && old.at(-end - 1) === next.at(-end - 1)) end++
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) }
}
