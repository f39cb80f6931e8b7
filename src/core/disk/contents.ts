/** What is at a path itself. A link is not followed. */
export type Contents =
  | { kind: 'file'; bytes: Uint8Array; /** Absent means as it is, or not for a new file. */ isExecutable?: boolean }
  | { kind: 'link'; target: string }
  | { kind: 'absent' }

/** An `editor`'s settings are JSON too, but hold those of all its extensions. */
export type SettingsFormat = 'json' | 'toml' | 'editor'

export interface Write {
  /** The entry that is written. The links among its folders are resolved. */
  path: string
  /** The path that was asked for, if links lead from there to `path`. */
  via?: string
  /** The project on whose behalf it is written, where the paths do not say so: by a fix, an import or a setting. */
  project?: string
  /** Of an agent's settings file, whose private values are neither shown nor kept. */
  settings?: SettingsFormat
  /** What the change was planned against. It is refused if anything else is there. */
  before: Contents
  after: Contents
}

export const ABSENT: Contents = { kind: 'absent' }

export function textFile(text: string): Contents {
  return { kind: 'file', bytes: new TextEncoder().encode(text) }
}

export function isSame(a: Contents, b: Contents): boolean {
  if (a.kind === 'file' && b.kind === 'file') return Buffer.compare(a.bytes, b.bytes) === 0
  return a.kind === 'link' && b.kind === 'link' ? a.target === b.target : a.kind === b.kind
}

/** Neither in its contents nor in its run bit. */
export function changesNothing({ before, after }: Pick<Write, 'before' | 'after'>): boolean {
  return isSame(before, after) && !flipsRunBit(before, after)
}

export function flipsRunBit(before: Contents, after: Contents): boolean {
  if (before.kind !== 'file' || after.kind !== 'file' || after.isExecutable === undefined) return false
  return before.isExecutable === !after.isExecutable
}
