import type { PersonalReach, SectionRow, SectionState, SharedSection } from '../core'

/** It is stale after `preview.stale`, `projects.changed` and `history.changed`. */
export interface LibraryTable {
  /** Absent until the user chooses one, with `settings.update`. */
  folder?: string
  /** Why the folder cannot be read. */
  problem?: string
  /** The library's files, the personal rules among them. Credentials in their texts are masked. */
  sections: SharedSection[]
  /** The names that markers have and the library does not. */
  orphans: string[]
  /** Sentences on the files that are no sections. */
  notes: string[]
  projects: LibraryProject[]
  /** How many projects are still being indexed, and so are not listed. */
  pending: number
}

export interface LibraryProject {
  path: string
  isReadOnly: boolean
  /** One for each shared section and each orphan. It is `missing`, with no copies, if the project does not have it. */
  cells: LibraryCell[]
}

interface LibraryCell {
  section: string
  /** That of the copy which most needs attention. */
  state: SectionState
  copies: SectionRow[]
}

export interface PersonalRules {
  /** The marked sections in the personal files. */
  copies: SectionRow[]
  agents: PersonalReach[]
}

/** Who gets an edit to a file of the library, once the copies are updated. */
export interface LibraryReaders {
  section: string
  /** Why the text cannot be shared as it is. */
  problem?: string
  /** Each with the state that it would be in if the text were saved, and the ids of the agents that get its file. */
  copies: (SectionRow & { agents: string[] })[]
}
