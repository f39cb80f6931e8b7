import type { ReactElement } from 'react'
import { EmptyState } from '../../ui/empty-state'
import { choose } from './store'

/** There are runs, but the filter lets none through. */
export function NoRuns(): ReactElement {
  const showAll = (
    <button className="button" onClick={() => choose({ period: 'all', agent: '', folder: '', match: 'all' })}>
      Show all runs
    </button>
  )
  return (
    <EmptyState title="No runs here" actions={showAll}>
      None was found for this period, agent and project.
    </EmptyState>
  )
}
