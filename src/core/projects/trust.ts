// A cloned repository can point anywhere, by a link, a linked folder, an import or a setting. What it points to outside
// itself is neither written nor copied into history until the user has confirmed that path.
import { folderGovernedBy } from '../agents/names'
import type { Write } from '../disk/contents'
import { repositoryAt } from '../disk/git'
import { ancestors, isWithin } from '../disk/paths'
import type { Machine, Place } from '../disk/place'
import { identityOf } from '../preview/arrival'
import { isMemory, personalPlaces } from './editable'
import { indexPersonal, nowhere, personalPlaceOf } from './personal'

/** Whether a write ends outside the project that led to it. `tops` are the user's projects. */
export function leadsOutside(
  place: Place,
  tops: readonly string[],
  { path: real, via, project }: Pick<Write, 'path' | 'via' | 'project'>,
): boolean {
  const viaBounds = via === undefined ? undefined : boundsOf(place, tops, via)
  const bounds = project === undefined ? viaBounds : place.files.realPathSoFar(project)
  return bounds !== undefined && !isWithin(place.path, bounds, real)
}

/** The real paths outside a project whose links a change moves from it to the personal files, where links are trusted. */
export function adoptedBy(place: Place, tops: readonly string[], writes: readonly Write[]): string[] {
  const outside = writes.flatMap(({ path: link, before }) => {
    const real = before.kind === 'link' ? place.files.realPath(link) : undefined
    return real !== undefined && leadsOutside(place, tops, { path: real, via: link }) ? real : []
  })
  if (outside.length === 0) return []
  const { files } = place.after(writes)
  const own = writes.filter(({ path: link, via = link, after }) => after.kind === 'link' && personalPlaceOf(place, via))
  const targets = new Set(own.map(({ path: link }) => files.realPath(link)))
  return outside.filter((real) => targets.has(real))
}

/** The real folder that a path may lead to anywhere in. The user's own links have no bounds. */
function boundsOf(place: Place, tops: readonly string[], named: string): string | undefined {
  const { path, files } = place
  const own = personalPlaceOf(place, named)
  if (!own) return isMemory(place, named) ? undefined : projectOf(place, tops, named)
  if (own.kind === 'plugins') return files.realPathSoFar(own.path)
  if (own.kind !== 'skills') return undefined
  // The user has put a skill there, but may not have written it, so its other files stay inside it.
  const [skill, ...inside] = path.relative(own.path, named).split(path.sep)
  const isSkillItself = inside.length === 0 || /^skill\.md$/i.test(inside.join('/'))
  return isSkillItself ? undefined : files.realPathSoFar(path.join(own.path, skill ?? ''))
}

/** The real top of the user's project, else the repository, else the folder, that holds a path. */
function projectOf({ files, path, machine }: Place, tops: readonly string[], named: string): string {
  const folder = path.dirname(named)
  const downwards = ancestors(path, folder)
    .reverse()
    .map((each) => files.realPathSoFar(each))
  const innermost = (isTop: (real: string) => boolean): string | undefined => {
    let top: string | undefined
    for (const real of downwards) {
      // A link that leaves a project does not make its target the project.
      if (top && !isWithin(path, top, real)) break
      if (isTop(real)) top = real
    }
    return top
  }
  // A tool's folder can be a link too, so it stands for the folder above it, unless that is all of home.
  const governed = folderGovernedBy(files, path.parse(named).root, named)
  // A repository of dotfiles holds all of home, and says nothing of the folders in it.
  const isRepository = (real: string): boolean =>
    !isWithin(path, real, files.realPathSoFar(machine.home)) && repositoryAt(files, real) !== undefined
  return (
    innermost((real) => tops.includes(real) || isRepository(real)) ??
    files.realPathSoFar(isWithin(path, governed, machine.home) ? folder : governed)
  )
}

/** Tells whether a real path is one of the user's own files: in an agent's personal place, or linked or imported there. */
export function personalFileTest(machine: Machine): (real: string) => boolean {
  const place = nowhere(machine)
  const places = personalPlaces(machine)
  const files = new Set(indexPersonal(place).files.map(identityOf))
  return (real) =>
    files.has(real) || isMemory(place, real) || places.some((own) => isWithin(place.path, own.path, real))
}
