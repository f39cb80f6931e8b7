// Checks a change against the disk before anything is written. Each write sees what those before it will have done.
import { accessSync, constants } from 'node:fs'
import path from 'node:path'
import {
  ABSENT,
  ancestors,
  contentsAt,
  entryAt,
  Failure,
  InputError,
  isSame,
  MAX_FILE_BYTES,
  newEntryAt,
  type Contents,
  type Files,
  type Write,
} from '../../core'
import { modeOf, statOf } from '../platform/entries'
import { isReadOnly } from '../platform/node-disk'
import { Refusal } from '../platform/refusal'
import { causeOf } from '../platform/write-whole'

export interface CheckedWrite extends Write {
  /** The permission bits of the file that is there. */
  oldMode?: number
  /** Those to give it. Absent for a new file that takes the usual ones. */
  mode?: number
}

export function movedOn(at: string): Refusal {
  return new Refusal(`${at} has changed since this change was planned.`)
}

/** The writes that make a difference. Throws if any is not as planned, or cannot be made. */
export function checkedWrites(files: Files, writes: readonly Write[]): CheckedWrite[] {
  const written = new Map<string, Contents>()
  const steps: CheckedWrite[] = []
  for (const write of writes) {
    const { path: at, before, after } = write
    if (after.kind === 'file' && after.bytes.length > MAX_FILE_BYTES) {
      throw new InputError(`${at} would be larger than ${MAX_FILE_BYTES / 2 ** 20} MiB, the most that Foreword writes.`)
    }
    if (!isSame(expectedAt(files, written, at), before)) throw movedOn(at)
    const oldMode = before.kind === 'file' ? modeOf(statOf(files, at)) : undefined
    const mode = after.kind === 'file' ? withExecutable(oldMode, after.isExecutable) : undefined
    if (isSame(before, after) && mode === oldMode) continue
    const obstacle = obstacleTo(files, at, after)
    if (obstacle) throw new Refusal(obstacle)
    written.set(at, after)
    steps.push({ ...write, oldMode, mode })
  }
  return steps
}

export function withExecutable(mode: number | undefined, isExecutable: boolean | undefined): number | undefined {
  if (mode === undefined || isExecutable === undefined || isExecutable === Boolean(mode & 0o100)) return mode
  return isExecutable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111
}

/** The folders that the steps will have to make. */
export function missingFolders(files: Files, steps: readonly CheckedWrite[]): string[] {
  const needed = steps.flatMap(({ path: at, after }) =>
    after.kind === 'absent' ? [] : ancestors(path, path.dirname(at)),
  )
  return [...new Set(needed)].filter((folder) => !statOf(files, folder)?.isDirectory())
}

function expectedAt(files: Files, written: ReadonlyMap<string, Contents>, at: string): Contents {
  const earlier = written.get(at)
  if (earlier) return earlier
  const above = ancestors(path, at).flatMap((folder) => written.get(folder) ?? [])
  if (above.some(({ kind }) => kind !== 'absent'))
    throw new InputError(`${at} lies behind a file or link of the same change.`)
  if (above.length > 0) return ABSENT
  const entry = entryAt(files, at)
  // A rename that changes only the letter case has removed the old spelling.
  if (entry !== at && newEntryAt(files, at) === at && written.get(entry)?.kind === 'absent') return ABSENT
  if (entry !== at) throw movedOn(at)
  return statOf(files, at)?.isDirectory() && isEmptied(files, written, at) ? ABSENT : contentsAt(files, at)
}

function isEmptied(files: Files, written: ReadonlyMap<string, Contents>, folder: string): boolean {
  const entries = files.entries(folder)
  return (
    !(entries instanceof Failure) &&
    entries.every(({ name, kind }) => {
      const at = path.join(folder, name)
      return kind === 'folder' ? isEmptied(files, written, at) : written.get(at)?.kind === 'absent'
    })
  )
}

/** Why some of the writes cannot be made as things stand, each reason once. */
export function obstaclesTo(files: Files, writes: readonly Write[]): string[] {
  return [...new Set(writes.flatMap(({ path: at, after }) => obstacleTo(files, at, after) ?? []))]
}

/** A rename would replace a read-only file without a word, and root may write anything, so the mode bits decide. */
function obstacleTo(files: Files, at: string, after: Contents): string | undefined {
  // Node reads a name that is not UTF-8 with this character in it, and writing to that would make a second folder.
  const garbled = ancestors(path, at).find((each) => path.basename(each).includes('\uFFFD') && !files.isPresent(each))
  if (garbled) return `${garbled} stands for a name that is not UTF-8, which Foreword cannot write to. Rename it first.`
  const own = statOf(files, at)
  const folder = ancestors(path, path.dirname(at)).find((each) => statOf(files, each)?.isDirectory())
  const isInPlace = own?.isFile() && own.nlink > 1 && after.kind === 'file'
  for (const each of [own?.isFile() && at, !isInPlace && folder]) {
    if (!each) continue
    const stat = statOf(files, each)
    if (stat && isReadOnly(stat)) return `${each} is read-only.`
    try {
      accessSync(each, constants.W_OK)
    } catch (error) {
      return `${each} cannot be written: ${causeOf(error)}.`
    }
  }
  return undefined
}
