import type { Effect } from '../core'

export interface OpenedFile {
  path: string
  /** Where links take the path, if elsewhere. */
  realPath?: string
  exists: boolean
  /** With plain line feeds, and no byte-order mark. */
  text: string
  /** Tells this state of the file from any other. */
  stamp: string
  isUtf8: boolean
  /** Why it cannot be saved, if it cannot. */
  lock?: string
}

/** Unsaved text, with the state of the file that it began from. */
export interface Draft {
  path: string
  text: string
  base: { text: string; stamp: string }
}

/** A file or link as a person is shown it. */
export interface Shown {
  state: 'text' | 'binary' | 'link' | 'absent'
  /** The text, or a link's target. */
  text: string
}

/** A change that waits for the user's word. */
export interface Review {
  id: string
  summary: string
  files: { path: string; before: Shown; after: Shown }[]
  effects: Effect[]
  /** Real files outside the project that the user has to allow. */
  confirm: string[]
  warnings: string[]
}

export type SaveOutcome = { saved: OpenedFile } | { movedOn: OpenedFile } | { review: Review }
