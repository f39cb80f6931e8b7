/** How a version came about. `foreign` is from an agent's own history, and is read-only. */
export type VersionKind = 'first-seen' | 'saved' | 'outside' | 'branch-switch' | 'foreign'

/** One state of one file. */
export interface Version {
  /** Its id, which `restore` takes. */
  version: string
  path: string
  /** The path that the file had then, if Foreword has renamed or moved it since. */
  formerPath?: string
  /** ISO 8601. */
  time: string
  kind: VersionKind
  /** For a person: "Save `AGENTS.md`", "Changed outside Foreword", "Switched to `main`", "Saved in Shelley". */
  summary: string
  state: 'file' | 'link' | 'absent'
  /** Lines, against the version before. */
  added: number
  removed: number
  /** It lost most of its text. */
  isShrunk: boolean
  /** The id of the version before, if there is one. */
  previous?: string
}

/** One of Foreword's own changes, or outside changes that were noticed together. */
export interface JournalEntry {
  id: string
  time: string
  kind: VersionKind
  summary: string
  versions: Version[]
  /** True for a change of Foreword's own that has not been undone, and none of whose files has been forgotten. */
  canUndo: boolean
}

/** A text of the user's that holds a forgotten version, or one of its credentials. */
export type Remnant =
  | { kind: 'file'; path: string; line: number }
  | { kind: 'draft'; path: string; id?: string }
  | { kind: 'waiting-draft'; path: string }
  | { kind: 'template'; id: string; title: string }
  | { kind: 'history'; path: string }

/** Newest first. `next` is the cursor for the page after this one. */
export interface Page<Item> {
  items: Item[]
  next?: string
}
