import type { Task } from '../base/task'
import { Files } from '../disk/files'
import { pathOf, type Machine } from '../disk/place'
import type { Target } from '../findings/target'
import type { ProjectIndex } from '../projects/types'
import { bundledFiles } from '../skills/kept-files'
import { filesOf } from './inspect'

/** All that history should keep of a project, or of the personal files. */
export function* filesToKeep(machine: Machine, target: Target): Task<ProjectIndex & { bundled: string[] }> {
  const index = yield* filesOf(machine, target)
  return { ...index, bundled: yield* bundledFiles(new Files(machine.disk, pathOf(machine)), index) }
}
