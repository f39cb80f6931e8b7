// The folders in which a write could make a difference.
import { folderGovernedBy } from '../agents/names'
import type { Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import { ancestors, isWithin } from '../disk/paths'
import { Place, withWrites, type Machine } from '../disk/place'
import type { Crawl } from '../projects/crawl'
import { isMemory } from '../projects/editable'
import { isPersonalPath } from '../projects/personal'

/** One of the user's projects, with whatever is known of it already. */
export interface KnownProject {
  path: string
  exclude?: readonly string[]
  crawl?: Crawl
  /** Real paths outside it that some agent gets there: its memory, and what it imports or links to. */
  reads?: readonly string[]
}

/** The project that a file belongs to. */
export interface Owner extends KnownProject {
  /** A plain folder, which may be as large as the whole disk, and so is never crawled. */
  isLoose?: boolean
}

/** The user's project that holds a file or its memory, or else its repository or folder. A personal file has none. */
export function ownerOf(place: Place, projects: readonly KnownProject[], file: string): Owner | undefined {
  const { path, files } = place
  const remembering = projects.find(({ reads }) => reads?.includes(file) && isMemory(place, file))
  if (remembering) return remembering
  if (isPersonalPath(place, file)) return undefined
  const real = files.realPathSoFar(path.dirname(file))
  const holders = projects.filter((project) => isWithin(path, project.path, real))
  const [innermost] = holders.sort((a, b) => b.path.length - a.path.length)
  if (innermost) return innermost
  const top = place.at(ancestors(path, real).find((folder) => files.exists(folder)) ?? real).repository?.top
  return top ? { path: top } : { path: folderOfFile(files, path.parse(real).root, file), isLoose: true }
}

/** The folder that a file speaks for, links resolved. */
export function folderOfFile(files: Files, top: string, file: string): string {
  return folderGovernedBy(files, top, entryAt(files, file))
}

/** One folder on the real disk, and on the overlay. */
export interface Pair {
  before: Place
  after: Place
}

export function pairsOf(machine: Machine, writes: readonly Write[], folders: Iterable<string>): Pair[] {
  const [before, after] = [new Place(machine, machine.home), new Place(withWrites(machine, writes), machine.home)]
  return [...new Set(folders)].map((folder) => ({ before: before.at(folder), after: after.at(folder) }))
}
