import { diffArrays } from 'diff'

/** Front matter, a fenced block, or else one line. A block is of no use with lines left out or mixed in. */
const UNIT = /(?<![^])---\n[^]*?\n---\n|^ {0,3}(`{3,}|~{3,})[^\n]*\n[^]*?(?:^ {0,3}\1[^\n]*\n|(?![^]))|[^\n]*\n/gm

const unitsOf = (text: string): string[] => (text === '' ? [] : (text.replace(/\n?$/, '\n').match(UNIT) ?? []))

/** All of `first`, with each line that only `second` has in its place among them. */
export function unionOf(first: string, second: string): string {
  const [own, others] = [unitsOf(first), unitsOf(second)]
  const comparator = (a: string, b: string): boolean => a.trim() === b.trim()
  const changes = diffArrays(own, others, { comparator, timeout: 2000 }) ?? [
    { value: own, removed: true, added: false },
    { value: others, removed: false, added: true },
  ]
  const known = new Set(own.map((unit) => unit.trim()))
  const union: string[] = []
  let done = 0
  for (const { value, added } of changes) {
    const units = added ? newAmong(value, known) : own.slice(done, (done += value.length))
    for (const unit of units) union.push(unit)
  }
  return union.length === own.length ? first : union.join('')
}

/** Blank lines, rules and the rows of a table come more than once in any text, and stay beside what is new. */
function newAmong(units: readonly string[], known: Set<string>): string[] {
  const isLayout = (unit: string): boolean => !/[\p{L}\p{N}]/u.test(unit) || unit.startsWith('|')
  if (units.every((unit) => unit.trim() === '' || known.has(unit.trim()))) return []
  return units.filter((unit) => {
    if (isLayout(unit)) return true
    return !known.has(unit.trim()) && known.add(unit.trim())
  })
}
