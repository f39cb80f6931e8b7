import { create } from 'zustand'
import type { Match } from '../../../core'
import type { Input } from '../../../shared/api'
import { MATCHES } from '../../parts/activity/words'
import { anyText, keyOf, sortedBy } from '../../state/address-fields'
import { agentId } from '../../state/app'
import { keepInAddress } from '../../state/route'
import type { Sorting } from '../../ui/sort-heading'

export const PERIODS = { '7': '7 days', '30': '30 days', '90': '90 days', all: 'All' }
export const VIEWS = { runs: 'Runs', use: 'Use', transcripts: 'Transcripts' }

export type Filter = Input<'activity.use'>

/** An empty text does not narrow. */
interface Choices {
  view: keyof typeof VIEWS
  period: keyof typeof PERIODS
  agent: string
  folder: string
  match: Match | 'all'
  /** Of the table of use. */
  sorting: Sorting
  /** The unused skills that the user has unticked. They stay so while the user goes to look at one. */
  kept: readonly string[]
}

export const useChoices = create<Choices>(() => ({
  view: 'runs',
  period: '30',
  agent: '',
  folder: '',
  match: 'all',
  sorting: { by: 'standing', isDescending: true },
  kept: [],
}))

keepInAddress(['activity'], useChoices, {
  view: keyOf(VIEWS),
  period: keyOf(PERIODS),
  agent: agentId,
  folder: anyText,
  match: keyOf({ all: 'All', ...MATCHES }),
  sorting: sortedBy('name', 'tokens', 'uses', 'lastUsed', 'standing'),
})

export function choose(changes: Partial<Choices>): void {
  useChoices.setState(changes)
}

export function filterOf({ period, agent, folder }: Choices): Filter {
  return {
    days: period === 'all' ? undefined : Number(period),
    agents: agent ? [agent] : undefined,
    cwd: folder || undefined,
  }
}
