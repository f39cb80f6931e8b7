import type { ReactElement } from 'react'
import type { RunCount } from '../../../shared/activity'
import { dayOf } from '../../parts/activity/words'
import { agentInfo } from '../../state/app'
import { baseName, fromHome } from '../../state/paths'
import { count, number } from '../../ui/format'
import { seriesOf, spansOf, type Series, type Span } from './series'
import { choose } from './store'

const MAX_ROWS = 5

// At noon, since a bare day would be taken as UTC.
const named = (day: string): string => dayOf(`${day}T12:00`)
const spanName = ({ from, to }: Span): string => (from === to ? named(to) : `${named(from)} to ${named(to)}`)

/** A named row of bars for each agent and project, so that nothing rests on colour. */
export function OverTime({ counts, days }: { counts: readonly RunCount[]; days?: number }): ReactElement {
  const spans = spansOf(counts, days)
  return (
    <div className="over-time">
      <Chart by="agent" series={seriesOf(counts, 'agent', spans, MAX_ROWS)} spans={spans} />
      <Chart by="project" series={seriesOf(counts, 'project', spans, MAX_ROWS)} spans={spans} />
    </div>
  )
}

function Chart({ by, series, spans }: { by: 'agent' | 'project'; series: Series[]; spans: Span[] }): ReactElement {
  const most = Math.max(1, ...series.flatMap(({ bars }) => bars))
  return (
    <table aria-label={`Runs over time, by ${by}`}>
      <thead>
        <tr>
          <th>By {by}</th>
          <th>
            <span className="axis">
              <span>{named(spans[0]?.from ?? '')}</span> <span className="spoken">to</span>{' '}
              <span>{named(spans.at(-1)?.to ?? '')}</span>
            </span>
          </th>
          <th>Runs</th>
        </tr>
      </thead>
      <tbody>
        {series.map(({ names: [name = '', ...more], total, bars }) => (
          <tr key={name}>
            <th scope="row" className="clip">
              {more.length > 0 ? (
                <span className="faint">{count(more.length + 1, 'other')}</span>
              ) : by === 'agent' ? (
                <button className="link clip" onClick={() => choose({ agent: name })}>
                  {agentInfo(name).name}
                </button>
              ) : (
                <button className="link clip" title={fromHome(name)} onClick={() => choose({ folder: name })}>
                  {baseName(fromHome(name))}
                </button>
              )}
            </th>
            <td>
              <Bars bars={bars} spans={spans} most={most} />
            </td>
            <td>{number(total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

function Bars({ bars, spans, most }: { bars: number[]; spans: Span[]; most: number }): ReactElement {
  const titles = spans.map((span, index) => `${spanName(span)}: ${count(bars[index] ?? 0, 'run')}`)
  return (
    <div className="bars" role="img" aria-label={titles.filter((_, index) => bars[index]).join(', ')}>
      {bars.map((runs, index) => (
        <span key={index} title={titles[index]}>
          {runs > 0 && <span style={{ height: `${(100 * runs) / most}%` }} />}
        </span>
      ))}
    </div>
  )
}
