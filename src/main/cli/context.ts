import path from 'node:path'
import { CachedDisk } from '../../core/disk/cached-disk'
import { Files } from '../../core/disk/files'
import { InputError } from '../../core/input-error'
import { openPlace, resolveTyped } from '../../core/preview/open-place'
import type { Machine, Place } from '../../core/preview/place'
import { nodeDisk } from '../engine/node-disk'
import { currentHost } from '../host'

export const machine: Machine = { ...currentHost(), disk: new CachedDisk(nodeDisk, path) }

/** The current folder as the shell spells it, because some agents do not resolve its links. */
function shellFolder(): string {
  const { PWD } = process.env
  const isCurrent = PWD && path.isAbsolute(PWD) && new Files(machine.disk, path).realPath(PWD) === process.cwd()
  return isCurrent ? PWD : process.cwd()
}

/** A path from the command line, made absolute. */
export function absolute(typed: string): string {
  if (typed === '') throw new InputError('A path cannot be empty.')
  return path.isAbsolute(typed) ? path.resolve(typed) : resolveTyped(machine, shellFolder(), typed)
}

export function placeAt(typed = '.'): Place {
  return openPlace(machine, absolute(typed))
}

/** A path from the command line that exists from the current folder or, failing that, from the working folder. */
export function findFrom(place: Place, typed: string): string | undefined {
  return [absolute(typed), resolveTyped(machine, place.cwd, typed)].find((at) => place.files.isPresent(at))
}
