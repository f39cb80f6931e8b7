import { expect, test } from 'vitest'
import { seriesOf, spansOf } from './series'

const now = new Date(2026, 2, 30, 0, 30)
const runs = (day, project, number) => ({ day, agent: 'a', project, runs: number })

test('a short period has a bar for each day, also where there was no run', () => {
  const counts = [runs('2026-03-30', 'p', 2), runs('2026-03-28', 'p', 1), runs('2026-03-28', 'q', 4)]
  const spans = spansOf(counts, 7, now)
  expect(spans[0]).toEqual({ from: '2026-03-24', to: '2026-03-24' })
  expect(seriesOf(counts, 'agent', spans, 5)).toEqual([{ names: ['a'], total: 7, bars: [0, 0, 0, 0, 5, 0, 2] }])
})

test('no run is lost from the bars, however old it is or far ahead its clock was', () => {
  const counts = [runs('2019-01-01', 'p', 1), runs('2026-03-01', 'p', 2), runs('2026-04-09', 'p', 4)]
  const spans = spansOf(counts, undefined, now)
  const [{ bars }] = seriesOf(counts, 'project', spans, 5)
  expect(spans.length).toBeLessThanOrEqual(46)
  expect([spans[0].from, spans.at(-1).to]).toEqual(['2019-01-01', '2026-04-09'])
  expect(bars.reduce((sum, each) => sum + each)).toBe(7)
})

test('the last row stands for all that have no room', () => {
  const counts = ['p', 'q', 'r', 's'].map((project, index) => runs('2026-03-30', project, index + 1))
  const series = seriesOf(counts, 'project', spansOf(counts, 7, now), 3)
  expect(series.map(({ names, total }) => [names, total])).toEqual([
    [['s'], 4],
    [['r'], 3],
    [['q', 'p'], 3],
  ])
})
