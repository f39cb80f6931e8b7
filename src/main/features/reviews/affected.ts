import path from 'node:path'
import {
  crawl,
  folderGovernedBy,
  indexProject,
  isPersonalPath,
  isWithin,
  nowhere,
  Place,
  runTask,
  withWrites,
  type Machine,
  type Pair,
  type Write,
} from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import type { Indexer } from '../projects/indexer'

export interface Surroundings {
  /** The project that holds the file, or else its repository or folder. Absent for a personal file. */
  top?: string
  /** Where an agent might be started in it, the file's own folder first. */
  folders: string[]
}

export function surroundingsOf(machine: Machine, indexer: Indexer, file: string): Surroundings {
  const place = nowhere(machine)
  if (isPersonalPath(place, file)) return { folders: [place.cwd] }
  const real = place.files.realPathSoFar(path.dirname(file))
  const [, index] =
    indexer
      .inspections()
      .filter(([key]) => key !== PERSONAL && isWithin(path, key, real))
      .sort(([a], [b]) => b.length - a.length)[0] ?? []
  const remembering = indexer
    .inspections()
    .find(([, { files }]) => files.some((each) => each.kind === 'memory' && each.path === file))
  if (remembering) return { top: remembering[0], folders: remembering[1].folders }
  const repository = index ? undefined : place.at(real).repository?.top
  const top = index?.path ?? repository ?? folderGovernedBy(place.files, path.parse(real).root, path.join(real, 'file'))
  const unlisted = (at: string): string[] =>
    indexProject(place.files, at, runTask(crawl(machine.disk, path, { path: at, exclude: [] }))).folders
  const folders = index?.folders ?? (repository ? unlisted(repository) : [])
  return { top, folders: [...new Set([folderGovernedBy(place.files, top, path.join(real, 'file')), top, ...folders])] }
}

/** Each folder as it is, and as it would be. */
export function pairsOf(machine: Machine, writes: readonly Write[], folders: Iterable<string>): Pair[] {
  const [before, after] = [new Place(machine, machine.home), new Place(withWrites(machine, writes), machine.home)]
  return [...new Set(folders)].map((folder) => ({ before: before.at(folder), after: after.at(folder) }))
}
