/** A file of the library. `personal` and `personal.AGENT` are the personal rules. */
export interface SharedSection {
  name: string
  path: string
  /** What goes between the markers. Absent if there is a `problem`. */
  text?: string
  /** Why it cannot be shared, as a sentence. */
  problem?: string
  isEmpty?: boolean
  isPersonal: boolean
  /** Of personal rules: the real paths of the files that are written out in `text`. */
  imports: string[]
}

export interface Library {
  folder: string
  sections: SharedSection[]
  /** Sentences on the files that are no sections, and on imports that are not written out. */
  notes: string[]
}

/** A project, or without one the personal files. */
export interface Holder {
  project?: string
  isReadOnly?: boolean
  /** Its guidance files. */
  paths: readonly string[]
}

/** A section between its markers in one file. */
export interface Copy {
  section: string
  /** The real file. */
  path: string
  project?: string
  line: number
  /** The marker's hash, and the text between the markers. Both are empty if the markers are at `fault`. */
  hash: string
  text: string
  fault?: string
  /** Why the file cannot be written, as a sentence. */
  lock?: string
}

export type SectionState = 'current' | 'behind' | 'edited' | 'conflict' | 'missing'

export interface SectionRow {
  section: string
  path: string
  project?: string
  state: SectionState
  line?: number
  /** Its text has been changed in this file. One that is `behind` or in `conflict` can be so too. */
  isEdited?: boolean
  /** A conflict of texts, which a chosen text settles. Any other has to be mended in its file. */
  canResolve?: boolean
  /** Why it is in conflict or missing, or cannot be written. */
  reason?: string
}

/** What history knows of the texts that markers stand for. */
export interface Bases {
  /** By hash, earlier texts of the library. */
  texts?: Readonly<Record<string, string>>
  /** The hashes of texts that the library has not been seen to hold on this machine. */
  unseen?: readonly string[]
  /** Those of them that a file has gone on to from the library's text of today. */
  newer?: readonly string[]
}

/** Which copy is meant. */
export interface CopyAt {
  section: string
  path: string
  project?: string
}
