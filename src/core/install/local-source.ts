import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { isWithin, slashRelative } from '../disk/paths'
import type { Machine } from '../disk/place'
import { openPlace } from '../preview/open-place'
import { bundleIn, requireSourceWithinSize, sizeOf } from '../skills/bundle'
import { findSkills } from '../skills/find-skills'
import type { SourceFolder } from './upstream'

/** The skills in a folder on this machine. It may be a download too, so no link out of it is followed. */
export function* readLocalSource(machine: Machine, top: string): Task<SourceFolder[]> {
  const { files, path, realCwd } = openPlace(machine, top)
  const found: SourceFolder[] = []
  let bytes = 0
  for (const at of yield* findSkills(files, realCwd)) {
    const folder = slashRelative(path, realCwd, at)
    try {
      if (!isWithin(path, realCwd, files.realPathSoFar(at))) throw new InputError('It is a link out of the source.')
      const bundle = bundleIn(files, at)
      bytes += sizeOf(bundle)
      found.push({ folder, files: bundle })
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      found.push({ folder, files: error.message })
    }
    requireSourceWithinSize(top, bytes)
    yield
  }
  return found
}
