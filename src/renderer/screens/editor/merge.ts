import { diff3Merge } from 'node-diff3'

// The three-way merge takes quadratic time.
const MAX_MERGED_LINES = 5000

/** Both sides' changes. Where they changed the same lines, both are kept, mine first. */
export function combine(mine: string, base: string, theirs: string): string | undefined {
  const [a, o, b] = [mine, base, theirs].map((text) => text.split('\n')) as [string[], string[], string[]]
  if (Math.max(a.length, o.length, b.length) > MAX_MERGED_LINES) return undefined
  return diff3Merge(a, o, b, { excludeFalseConflicts: true })
    .flatMap(({ ok, conflict }) => ok ?? [...(conflict?.a ?? []), ...(conflict?.b ?? [])])
    .join('\n')
}
