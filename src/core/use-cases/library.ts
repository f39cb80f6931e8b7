// How the copies of the library's sections stand, for the `sync` command and the Library screen alike.
import { agents as allAgents } from '../agents/registry'
import type { Task } from '../base/task'
import type { Machine } from '../disk/place'
import type { Target } from '../findings/target'
import { judge } from '../library/copies'
import type { Bases, Copy, Library, SectionRow } from '../library/types'
import { isGuidance } from '../projects/project-index'
import type { IndexedFile } from '../projects/types'
import { filesOf, listProject } from './inspect'

/** Whether shared sections are looked for in a file. */
export const mayHoldSections = (file: IndexedFile): boolean => isGuidance(file) && file.kind !== 'memory'

/** Those files of a project, or of the personal ones. They are the same whichever agents the user has. */
export function* filesForSections(machine: Machine, project: Target['project']): Task<string[]> {
  const listed = yield* listProject(machine, project)
  // Only a setting can lead an agent to a file that its name does not give away, and asking the agents takes long.
  const agents = allAgents.map(({ id }) => id)
  const { files } = project && listed.settings.length > 0 ? yield* filesOf(machine, { project, agents }) : listed
  return files.filter(mayHoldSections).map(({ path }) => path)
}

export function sectionRows(library: Library, copies: readonly Copy[], bases: Bases): SectionRow[] {
  return copies.map((copy) => judge(library, copy, bases).row)
}
