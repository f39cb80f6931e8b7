import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { call } from './api'
import { DraftStore, LIBRARY_DRAFT } from './draft-store'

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

function browserStorage(): Storage | undefined {
  try {
    return localStorage
  } catch {
    // The browser is set to keep no site data.
    return undefined
  }
}

export const drafts = new DraftStore(call, browserStorage())

/** Gives each file that has a draft a tab. */
export async function restoreDrafts(): Promise<void> {
  await drafts.flush()
  const left = (await drafts.list()).filter(({ path }) => !path.startsWith(LIBRARY_DRAFT))
  const unsaved = [...new Set(left.filter(({ isSetAside }) => !isSetAside).map(({ path }) => path))]
  useTabs.setState(({ paths, current }) => ({
    paths: [...new Set([...paths, ...left.map(({ path }) => path)])],
    current: current ?? left[0]?.path,
    unsaved,
  }))
}

export function markUnsaved(path: string, isUnsaved: boolean): void {
  const { unsaved } = useTabs.getState()
  if (unsaved.includes(path) === isUnsaved) return
  useTabs.setState({ unsaved: isUnsaved ? [...unsaved, path] : unsaved.filter((other) => other !== path) })
}
