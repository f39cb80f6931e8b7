import type { Task } from '../base/task'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { arrives } from '../preview/arrival'
import type { AgentInProject } from './agent-in-project'
import { indexedFile } from './project-index'
import type { IndexedFile, ProjectIndex } from './types'

/** Adds the files that no name gives away, because a setting tells an agent to read them, and the agents' memory. */
export function* withFilesMet(
  files: Files,
  index: ProjectIndex,
  inProjects: readonly AgentInProject[],
): Task<ProjectIndex> {
  const known = new Set(index.files.map(({ path }) => path))
  const met: IndexedFile[] = []
  for (const inProject of inProjects) {
    for (const folder of index.folders) {
      for (const source of inProject.startedIn(folder).sources()) {
        const { path, realPath = path, role, scope } = source
        const isOwn = scope !== 'personal' && [path, realPath].every((at) => isWithin(files.path, index.path, at))
        if (!(isOwn || role === 'memory') || role === 'settings' || !arrives(source) || known.has(path)) continue
        known.add(path)
        met.push({ ...indexedFile(files, index.path, path, role), ...(isOwn ? {} : { folder: index.path }) })
      }
      yield
    }
  }
  return { ...index, files: [...index.files, ...met] }
}
