import { create } from 'zustand'
import type { CopyAt } from '../../../core'
import type { Events } from '../../../shared/api'
import { anyText, keyOf, oneOf, texts } from '../../state/address-fields'
import { keepInAddress } from '../../state/route'

export const STALE_ON: (keyof Events)[] = ['preview.stale', 'projects.changed', 'history.changed']

export const VIEWS = { sections: 'Sections', personal: 'Personal rules', near: 'Near-copies' }

/** A column, a row, or with both a cell. */
export interface Selection {
  section?: string
  project?: string
}

interface LibraryView {
  view: keyof typeof VIEWS
  filter: string
  show: 'all' | 'differing'
  selection: Selection
  /** The copy that is open in the merge view. */
  merging?: CopyAt
}

export const useLibrary = create<LibraryView>(() => ({ view: 'sections', filter: '', show: 'all', selection: {} }))

keepInAddress(['library'], useLibrary, {
  view: keyOf(VIEWS),
  filter: anyText,
  show: oneOf(['all', 'differing']),
  selection: texts<Selection>(['section', 'project']),
  merging: texts<CopyAt>(['section', 'path', 'project'], ['section', 'path']),
})

export const select = (selection: Selection): void => useLibrary.setState({ selection })
