import { failed } from '../agent-kit/verdicts'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import { Place, type Machine } from '../disk/place'
import { resolveTyped } from '../disk/typed-path'

/** The place for a working folder, which must exist. */
export function openPlace(machine: Machine, cwd: string): Place {
  const place = new Place(machine, cwd)
  const stat = place.files.stat(cwd)
  if (stat instanceof Failure) {
    const { fate, reason } = failed(stat)
    // Node reads a name that is not UTF-8 with this character in it.
    if (cwd.includes('\uFFFD'))
      throw new InputError(`${cwd} has a name that is not UTF-8, which Foreword cannot open. Rename it first.`)
    throw new InputError(fate === 'missing' ? `There is no folder ${cwd}.` : `${cwd} cannot be opened. ${reason}`)
  }
  if (stat.kind !== 'folder') throw new InputError(`${cwd} is not a folder.`)
  return place
}

/** Refuses a folder as the file that an agent goes on to read. The file itself need not exist yet. */
export function checkReadFile(place: Place, file: string | undefined): string | undefined {
  if (file !== undefined && place.files.isFolder(file))
    throw new InputError(`${file} is a folder: give a file to read.`)
  return file
}

/** The file that some words name, from the first of these folders that has one. */
export function fileNamed({ machine, files }: Place, folders: readonly string[], typed: string): string | undefined {
  return folders
    .map((base) => resolveTyped(machine, base, typed))
    .find((at) => files.isPresent(at) && !files.isFolder(at))
}
