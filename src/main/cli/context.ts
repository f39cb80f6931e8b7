import path from 'node:path'
import {
  CachedDisk,
  Files,
  InputError,
  openPlace,
  resolveTyped,
  spelledPath,
  type Machine,
  type Place,
} from '../../core'
import { currentHost } from '../platform/host'
import { nodeDisk } from '../platform/node-disk'

const disk = new CachedDisk(nodeDisk, path)

export const machine: Machine = { ...currentHost(), disk }

/** Call it between projects. They share one cache, so that the personal files are read once. */
export const trimCache = (): void => disk.trim()

export const forgetDisk = (): void => disk.clear()

/** The current folder as the shell spells it, because some agents do not resolve its links. */
function shellFolder(): string {
  const { PWD } = process.env
  const files = new Files(machine.disk, path)
  const isCurrent = PWD && path.isAbsolute(PWD) && files.realPath(PWD) === files.realPathSoFar(process.cwd())
  return isCurrent ? PWD : process.cwd()
}

/** A path from the command line, made absolute and spelled as the disk spells it. */
export function absolute(typed: string): string {
  return spelledPath(new Files(machine.disk, path), asTyped(typed))
}

function asTyped(typed: string): string {
  if (typed === '') throw new InputError('A path cannot be empty.')
  // A full path works even if the current folder has been deleted.
  return resolveTyped(machine, path.isAbsolute(typed) ? machine.home : shellFolder(), typed)
}

/** The working folder keeps its spelling, as it does for an agent that takes it from the shell. */
export function placeAt(typed = '.'): Place {
  return openPlace(machine, asTyped(typed))
}

/** A path from the command line that exists from the current folder or, failing that, from the working folder. */
export function findFrom(place: Place, typed: string): string | undefined {
  return [asTyped(typed), resolveTyped(machine, place.cwd, typed)].find((at) => place.files.isPresent(at))
}
