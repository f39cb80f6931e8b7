/** As `localeCompare`, which is slow to load. For the usual names it agrees with plain order. */
export function byName({ name: a }: { name: string }, { name: b }: { name: string }): number {
  if (a === b) return 0
  return /^[a-z0-9-]*$/.test(a + b) ? (a < b ? -1 : 1) : a.localeCompare(b)
}
