import type { Consequences } from '../core'

/** What the editor's text leaves out of a file. */
export interface Form {
  /** A byte-order mark. */
  hasMark: boolean
  isCrlf: boolean
}

export interface OpenedFile {
  path: string
  /** Where links take the path, if elsewhere. */
  realPath?: string
  exists: boolean
  /** With plain line feeds, and no byte-order mark. */
  text: string
  /** Tells this state of the file from any other. */
  stamp: string
  form?: Form
  isUtf8: boolean
  /** The size of a file that is no text at all, such as a picture. Its `text` is empty. */
  binarySize?: number
  /** Why it cannot be saved, if it cannot. */
  lock?: string
  /** It belongs to a plugin, so it is only shown. */
  isOfPlugin?: boolean
  /** Why history does not have this text, if it does not. */
  notKept?: string
  /** Its project leads to it outside itself, so it has no history until `files.confirm` or a confirmed change. */
  isUnconfirmed?: boolean
}

/** Unsaved text, with the state of the file that it began from. */
export interface Draft {
  path: string
  text: string
  /** Its text is empty once the file's history has been forgotten. */
  base: { text: string; stamp: string; form?: Form }
  /** Tells a file's drafts apart: each window writes under an id of its own. One draft of a file may have none. */
  id?: string
  /** Goes up with each write under one id, so that a late one is ignored. */
  revision?: number
  /** ISO 8601. */
  time?: string
  /** The user chose another text, so this one is offered but not opened. */
  isSetAside?: boolean
}

/** A credential, or one line of it, and what to draw in its place. */
export interface Mask {
  value: string
  shown: string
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

export type SaveOutcome = { saved: OpenedFile; id?: string } | { movedOn: OpenedFile } | { review: Review }
