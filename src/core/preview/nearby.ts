import { guidanceFolders, mayBeGuidance, PASSED_OVER, roleOf } from '../agents/names'
import type { TreeSearch } from '../disk/disk'
import { chain } from '../disk/paths'
import type { Place } from '../disk/place'

const GUIDANCE_SEARCH: TreeSearch = {
  enters: (name) => (name.startsWith('.') ? guidanceFolders.has(name) : !PASSED_OVER.has(name)),
  wants: ({ name }) => mayBeGuidance(name),
}

/** The files that any agent might read in the folders from the project's top down to the working folder. */
export function guidanceOnTheWay(place: Place): string[] {
  const { path, files } = place
  return chain(path, place.project, place.realCwd).flatMap((folder) =>
    files
      .sortedEntries(folder)
      .flatMap(({ name, kind }) => {
        if (!guidanceFolders.has(name) || files.isFile(path.join(folder, name))) return kind === 'folder' ? [] : [name]
        return files.sortedEntries(path.join(folder, name)).map((inner) => `${name}/${inner.name}`)
      })
      .filter((name) => roleOf(name))
      .map((name) => path.join(folder, name)),
  )
}

/** The guidance files anywhere in the project. */
export function guidanceInProject({ path, files, project }: Place): string[] {
  return files.disk
    .search(project, GUIDANCE_SEARCH)
    .found.filter((names) => roleOf(names.join('/')))
    .map((names) => path.join(project, ...names))
}
