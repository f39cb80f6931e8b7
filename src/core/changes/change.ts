import { failed } from '../agent-kit/verdicts'
import { InputError } from '../base/input-error'
import { ABSENT, type Contents, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'

/** Writes to one or more files that are reviewed, applied and undone as one. */
export interface Change {
  /** Imperative, with backticks round paths: "Save `AGENTS.md`". */
  summary: string
  writes: Write[]
  /** The id of the change that this one undoes. */
  undoes?: string
}

/** Throws for what no change may replace: a folder, a pipe, or a file that cannot be read and so cannot be kept. */
export function contentsAt(files: Files, at: string): Contents {
  const stat = files.ownStat(at)
  if (stat instanceof Failure && stat.code === 'missing') return ABSENT
  if (!(stat instanceof Failure) && stat.target !== undefined) return { kind: 'link', target: stat.target }
  const file = stat instanceof Failure ? stat : files.open(at)
  if (file instanceof Failure) throw new InputError(`${at} cannot be changed. ${failed(file).reason}`)
  return { kind: 'file', bytes: file.bytes, isExecutable: stat instanceof Failure ? undefined : stat.isExecutable }
}

/** The entry that a path leads to in the end. It need not exist. */
function endOfLinks(files: Files, at: string): string {
  const passed = new Set<string>()
  for (let entry = entryAt(files, at); !passed.has(entry);) {
    const stat = files.ownStat(entry)
    if (stat instanceof Failure || stat.target === undefined) return entry
    passed.add(entry)
    entry = files.realPath(entry) ?? entryAt(files, files.path.resolve(files.path.dirname(entry), stat.target))
  }
  throw new InputError(`${at} cannot be changed. ${failed(new Failure('link-loop')).reason}`)
}

/** Replaces the entry itself, even if it is a link. */
export function replacing(files: Files, at: string, after: Contents): Write {
  return writeTo(files, entryAt(files, at), at, after)
}

/** Writes the file that a path leads to, and keeps the links on the way. */
export function writingThrough(files: Files, at: string, after: Contents): Write {
  return writeTo(files, endOfLinks(files, at), at, after)
}

function writeTo(files: Files, path: string, via: string, after: Contents): Write {
  return { path, via: via === path ? undefined : via, before: contentsAt(files, path), after }
}
