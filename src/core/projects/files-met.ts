import type { Task } from '../base/task'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { spelledPath } from '../disk/spelling'
import { arrives } from '../preview/arrival'
import { indexedFile } from './project-index'
import type { IndexedFile, ProjectIndex } from './types'
import type { Visitor } from './visitor'

/** Adds the files that no name gives away, because a setting tells an agent to read them, and the agents' memory. */
export function* withFilesMet(files: Files, index: ProjectIndex, visitors: readonly Visitor[]): Task<ProjectIndex> {
  const known = new Set(index.files.map(({ path }) => path))
  const met: IndexedFile[] = []
  const total = visitors.length * index.folders.length
  let done = 0
  for (const visitor of visitors) {
    for (const folder of index.folders) {
      for (const source of visitor.startedIn(folder).sources) {
        const { path, realPath = path, role, scope } = source
        if (known.has(path) || role === 'settings' || !arrives(source)) continue
        const isOwn = scope !== 'personal' && [path, realPath].every((at) => isWithin(files.path, index.path, at))
        if (!isOwn && role !== 'memory') continue
        // On a disk that ignores case, an agent may reach a known file by another spelling.
        if (realPath !== path && known.has(spelledPath(files, path))) continue
        known.add(path)
        met.push({ ...indexedFile(files, index.path, path, role), ...(isOwn ? {} : { folder: index.path }) })
      }
      yield { what: 'Previewing folders', done: ++done, total }
    }
  }
  return { ...index, files: [...index.files, ...met] }
}
