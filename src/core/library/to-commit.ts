import { groupBy } from '../base/group-by'
import { isIgnoredByGit } from '../changes/moved-text'
import { ancestors } from '../disk/paths'
import type { Machine } from '../disk/place'
import { nowhere } from '../projects/personal'

export interface ToCommit {
  repository: string
  paths: string[]
}

/** The repositories that hold these written files and do not ignore them. Git is not run, so one may be back at its last commit. */
export function toCommit(machine: Machine, written: readonly string[]): ToCommit[] {
  const start = nowhere(machine)
  const held = [...new Set(written)].flatMap((path) => {
    // A deleted file's folder may have gone with it.
    const folder = ancestors(start.path, start.path.dirname(path)).find((each) => start.files.isFolder(each))
    const repository = folder && start.at(folder).repository?.top
    return repository && !isIgnoredByGit(start.at(repository), path) ? { repository, path } : []
  })
  return [...groupBy(held, ({ repository }) => repository)].map(([repository, files]) => ({
    repository,
    paths: files.map(({ path }) => path),
  }))
}
