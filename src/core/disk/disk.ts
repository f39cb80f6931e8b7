export type EntryKind = 'file' | 'folder' | 'link' | 'special'

export interface Entry {
  name: string
  kind: EntryKind
}

export interface Stat {
  kind: EntryKind
  size: number
  /** Device and inode: equal for two names of one file. */
  id: string
  /** The entry's name as the disk spells it, only if it was asked for by another spelling. */
  name?: string
  isExecutable?: boolean
  /** Its mode lets nobody write it. */
  isReadOnly?: boolean
  /** When it was last written or its mode changed, in milliseconds. Only the real disk says. */
  changedAt?: number
  /** What a link holds, as written. */
  target?: string
}

export type FailureCode =
  'missing' | 'not-a-folder' | 'dangling' | 'link-loop' | 'denied' | 'folder' | 'special' | 'too-large' | 'failed'

/** An error as a value. */
export class Failure {
  constructor(
    readonly code: FailureCode,
    readonly detail = '',
  ) {}
}

export const MAX_FILE_BYTES = 16 * 1024 * 1024

/** A search of a whole tree. Results are cached by the object's identity, so keep it in a constant. */
export interface TreeSearch {
  enters(folderName: string): boolean
  wants(entry: Entry): boolean
}

export interface TreeResult {
  /** Depth first, each folder's entries in byte order. Links are never followed. */
  found: string[][]
  unreadable: string[][]
  /** False when the walk gave up at its cap. */
  complete: boolean
}

/**
 * Read-only access to files. No method follows links: `Files` resolves them hop by hop and asks only about real
 * paths, so a wrapper sees every link that an answer depends on.
 */
export interface Disk {
  stat(path: string): Stat | Failure
  /** In the file system's own order. */
  entries(folder: string): readonly Entry[] | Failure
  /** The same for a walk of a whole tree: in any order, and neither cached nor watched. */
  scan(folder: string): readonly Entry[] | Failure
  /** Regular files up to `MAX_FILE_BYTES` only. */
  bytes(file: string): Uint8Array | Failure
  /** Paths in the result are lists of names below `root`. */
  search(root: string, search: TreeSearch): TreeResult
}
