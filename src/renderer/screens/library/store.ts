import { create } from 'zustand'
import { persist } from 'zustand/middleware'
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
  /** The id of the last change made here. */
  lastChange?: string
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

export interface TypedMerge {
  copy: CopyAt
  text: string
  /** That of the conflict which the text was written for. */
  stamp: string
}

interface Typed {
  merges: TypedMerge[]
  /** New sections that are not made yet: by the name of personal rules, or `''` for a shared one. */
  sections: Record<string, { name: string; text: string } | undefined>
}

/** What has been typed and is in no file yet. */
export const useTyped = create<Typed>()(persist((): Typed => ({ merges: [], sections: {} }), { name: 'library' }))

// Or this window's next key would write over what another has typed.
addEventListener('storage', ({ key }) => key === 'library' && void useTyped.persist.rehydrate())

export const isSameCopy = (a: CopyAt, b: CopyAt): boolean => a.path === b.path && a.section === b.section

/** Without `typed`, it forgets the merge. */
export function keepMerge(copy: CopyAt, typed?: Omit<TypedMerge, 'copy'>): void {
  useTyped.setState(({ merges }) => ({
    merges: [...merges.filter((each) => !isSameCopy(each.copy, copy)), ...(typed ? [{ copy, ...typed }] : [])],
  }))
}
