// The start-up cost, as every screen shows it.
import type { ReactElement } from 'react'
import type { Preview, StartupCost } from '../../../core'
import { describeParts, namedParts, ROUGH } from '../../../shared/context'
import { showContext } from '../../state/preview'
import { count, number, plain } from '../../ui/format'
import { Rough } from './rough'
import './startup.css'

type Parts = StartupCost['parts']

const EVERY_PART: Parts = { projectGuidance: 1, personalGuidance: 1, skills: 1, subAgents: 1, other: 1 }

/** For a tooltip. */
export function describeStartup(startup: StartupCost | undefined): string | undefined {
  if (!startup) return undefined
  const { total, parts, notCounted, isRough } = startup
  return `About ${count(total, 'token')} at the start${total > 0 ? `: ${describeParts(parts)}` : ''}.\n${isRough ? `${ROUGH}\n` : ''}${plain(notCounted)}`
}

/** The number, which opens the agent's context. */
export function StartupLink({
  preview: { agent, startup },
  isBare,
}: {
  preview: Preview
  isBare?: boolean
}): ReactElement {
  if (!startup) return <>{isBare ? 'not known' : 'size not known'}</>
  return (
    <button className="link" title={describeStartup(startup)} onClick={() => showContext(agent)}>
      {startup.isRough && !isBare && 'roughly '}
      <b>
        {startup.total > 0 && !startup.isRough && '≈ '}
        {number(startup.total)}
      </b>
      {isBare ? <Rough of={startup} /> : ' tokens'}
    </button>
  )
}

/** A stacked bar, which `most` tokens would fill. The figures are always in words beside it. */
export function PartsBar({ parts, most }: { parts: Parts | undefined; most: number }): ReactElement {
  return (
    <span className="parts-bar" aria-hidden>
      {namedParts(parts).map(({ part, tokens }) => (
        <span key={part} data-part={part} style={{ width: `${(100 * tokens) / most}%` }} />
      ))}
    </span>
  )
}

/** The bar's colours with the parts' figures, or without `parts` just their names. */
export function PartsKey({ parts }: { parts?: Parts }): ReactElement {
  return (
    <ul className="parts-key">
      {namedParts(parts ?? EVERY_PART).map(({ part, name, tokens }) => (
        <li key={part}>
          <i data-part={part} />
          {name} {parts && <b>{number(tokens)}</b>}
        </li>
      ))}
    </ul>
  )
}
