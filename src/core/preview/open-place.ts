import { failed } from '../agent-kit/verdicts'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import { expandHome } from '../disk/paths'
import { pathOf, Place, type Machine } from '../disk/place'

/** A path as a person types it, made absolute: `~` is the home folder, and a relative one starts from `base`. */
export function resolveTyped(machine: Pick<Machine, 'platform' | 'home'>, base: string, typed: string): string {
  const path = pathOf(machine)
  // Some tools of Windows print `\\?\C:\` for `C:\`, and `\\?\UNC\server` for `\\server`.
  const plain = unquoted(typed).replace(/^\\\\\?\\(?=[a-z]:)|(?<=^\\\\)\?\\UNC\\/i, '')
  return path.resolve(base, expandHome(path, machine.home, plain))
}

/** Explorer's “Copy as path” puts quotes round it. Elsewhere a name may have quotes, so only a full path loses them. */
function unquoted(typed: string): string {
  return /^\s*"((?:[a-z]:|[\\/~])[^"]*)"\s*$/i.exec(typed)?.[1] ?? typed
}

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
