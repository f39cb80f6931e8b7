import type { Consequences } from '../core'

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
  /** Why history does not have this text, if it does not. */
  notKept?: string
  /** Its project leads to it outside itself, so it has no history until `files.confirm` or a confirmed change. */
  isUnconfirmed?: boolean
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

/** A change that waits for the user's word. Credentials in its texts are masked. */
export interface Review extends Omit<Consequences, 'caveats'> {
  id: string
  summary: string
  files: { path: string; before: Shown; after: Shown }[]
  /** Real files outside the project that the user has to allow. */
  confirm: string[]
  /** Things to know before saying yes, those of `skipped` among them. */
  warnings: string[]
  /** What was asked for and will not be done, each with why. */
  skipped: string[]
  /** Why it cannot be applied as things stand. */
  unwritable: string[]
}

export type SaveOutcome = { saved: OpenedFile } | { movedOn: OpenedFile } | { review: Review }
