import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Draft } from '../../shared/editor'
import { call } from './api'

interface Tabs {
  paths: string[]
  /** The one that was shown last. */
  current?: string
  unsaved: string[]
}

export const useTabs = create<Tabs>()(
  persist((): Tabs => ({ paths: [], unsaved: [] }), {
    name: 'tabs',
    partialize: ({ paths, current }) => ({ paths, current }),
  }),
)

/** The drafts of an earlier run, until their tabs are first shown. */
export const leftDrafts = new Map<string, Draft>()

export async function restoreDrafts(): Promise<void> {
  for (const draft of await call('drafts.list', null)) leftDrafts.set(draft.path, draft)
  const unsaved = [...leftDrafts.keys()]
  useTabs.setState(({ paths, current }) => ({
    paths: [...new Set([...paths, ...unsaved])],
    current: current ?? unsaved[0],
    unsaved,
  }))
}

export function markUnsaved(path: string, isUnsaved: boolean): void {
  const { unsaved } = useTabs.getState()
  if (unsaved.includes(path) === isUnsaved) return
  useTabs.setState({ unsaved: isUnsaved ? [...unsaved, path] : unsaved.filter((other) => other !== path) })
}
