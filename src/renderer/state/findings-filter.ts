import { create } from 'zustand'
import { anyText, keyOf } from './address-fields'
import { go, keepInAddress } from './route'

export const KINDS = { open: 'Open', dismissed: 'Dismissed' }

export const useFindingsFilter = create<{ project: string; kind: keyof typeof KINDS }>(() => ({
  project: '',
  kind: 'open',
}))

keepInAddress(['findings'], useFindingsFilter, { project: anyText, kind: keyOf(KINDS) })

/** For a link to a finding, which a filter from before might hide. */
export function showAllFindings(): void {
  go({ screen: 'findings' })
  useFindingsFilter.setState(useFindingsFilter.getInitialState())
}

export function showFindingsOf(project: string): void {
  showAllFindings()
  useFindingsFilter.setState({ project })
}
