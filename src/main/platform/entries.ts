// What is at a path right now. History is kept by entry: a path with no link among its folders, spelled as
// the disk spells it.
import { lstatSync, type Stats } from 'node:fs'
import path from 'node:path'
import {
  ABSENT,
  CachedDisk,
  contentsAt,
  Failure,
  Files,
  InputError,
  newEntryAt,
  type Contents,
  type Machine,
} from '../../core'
import type { Host } from './host'
import { nodeDisk } from './node-disk'
import { storedName } from './stored-name'

/** It remembers where links lead, so take a new one after any write. */
export function freshFiles(): Files {
  return new Files(nodeDisk, path)
}

export function freshMachine(host: Host): Machine {
  return { ...host, disk: new CachedDisk(nodeDisk, path) }
}

/** Undefined if nothing can be seen there, if one of its folders has become a link, or if it is spelled otherwise. */
export function statOf(files: Files, entry: string): Stats | undefined {
  const folder = path.dirname(entry)
  if (files.realPath(folder) !== folder) return undefined
  try {
    const stat = lstatSync(entry, { throwIfNoEntry: false })
    return stat && storedName(entry, stat.isSymbolicLink()) === undefined ? stat : undefined
  } catch {
    return undefined
  }
}

/** Those of `known` that are hard links of this entry. */
export function otherNames(files: Files, entry: string, known: Iterable<string>): string[] {
  const own = statOf(files, entry)
  if (!own?.isFile() || own.nlink < 2) return []
  // Not by `own.ino`: as a number, it loses its last digits on Windows.
  const idOf = (at: string): string | undefined => {
    const stat = files.ownStat(at)
    return stat instanceof Failure ? undefined : stat.id
  }
  const id = idOf(entry)
  return [...known].filter((other) => other !== entry && idOf(other) === id && statOf(files, other))
}

/** A folder counts as no file. Undefined for what cannot be kept: a pipe, or a file that is unreadable or too large. */
export function contentsNow(files: Files, entry: string): Contents | undefined {
  const stat = files.ownStat(entry)
  const isGone =
    stat instanceof Failure
      ? ['missing', 'not-a-folder', 'dangling'].includes(stat.code)
      : stat.kind === 'folder' || stat.name !== undefined
  if (isGone || newEntryAt(files, entry) !== entry) return ABSENT
  try {
    return contentsAt(files, entry)
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** The permission bits of a regular file. */
export function modeOf(stat: Stats | undefined): number | undefined {
  return stat?.isFile() ? stat.mode & 0o7777 : undefined
}
