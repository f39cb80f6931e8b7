import { InputError } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import type { Workspace } from '../projects/workspace'

/** The project that the page has named, or none for the personal skills. */
export function projectAt(workspace: Workspace, to: string): string | undefined {
  if (to === PERSONAL) return undefined
  if (workspace.projects.some((project) => project.path === to)) return to
  throw new InputError(`${to} is not one of your projects.`)
}
