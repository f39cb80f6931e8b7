// Counts of runs, laid out as rows of bars.
import type { RunCount } from '../../../shared/activity'

const DAY = 24 * 60 * 60 * 1000
const MAX_BARS = 46

/** Days are `2026-03-09`, and both ends count. */
export interface Span {
  from: string
  to: string
}

export interface Series {
  /** One, but for the last row, which may stand for all the rest. */
  names: string[]
  total: number
  bars: number[]
}

const numberOf = (day: string): number => Date.parse(day) / DAY
const dayOf = (number: number): string => new Date(number * DAY).toISOString().slice(0, 10)

/** A span for each bar: single days, or as many as it takes to fit. They cover the period and every count. */
export function spansOf(counts: readonly RunCount[], days = 7, now = new Date()): Span[] {
  const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY
  const first = counts.reduce((least, { day }) => Math.min(least, numberOf(day) || least), today - days + 1)
  const last = counts.reduce((most, { day }) => Math.max(most, numberOf(day) || most), today)
  const width = Math.ceil((last - first + 1) / MAX_BARS)
  return Array.from({ length: Math.ceil((last - first + 1) / width) }, (_, index) => ({
    from: dayOf(Math.max(first, last - (index + 1) * width + 1)),
    to: dayOf(last - index * width),
  })).reverse()
}

/** The busiest first, in at most `rows` rows. */
export function seriesOf(
  counts: readonly RunCount[],
  by: 'agent' | 'project',
  spans: readonly Span[],
  rows: number,
): Series[] {
  const totals = new Map<string, number>()
  for (const each of counts) totals.set(each[by], (totals.get(each[by]) ?? 0) + each.runs)
  const names = [...totals].sort(([, a], [, b]) => b - a).map(([name]) => name)
  const groups = names.slice(0, rows).map((name, index) => (index === rows - 1 ? names.slice(index) : [name]))
  const sum = (some: readonly RunCount[]): number => some.reduce((total, { runs }) => total + runs, 0)
  return groups.map((group) => {
    const own = counts.filter((each) => group.includes(each[by]))
    const bars = spans.map(({ from, to }) => sum(own.filter(({ day }) => day >= from && day <= to)))
    return { names: group, total: sum(own), bars }
  })
}
