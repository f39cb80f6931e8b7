import { pathsInIndex } from '../formats/git-index'
import { perContents } from '../text/source-file'
import { Failure } from './disk'
import { gitSettings } from './git-settings'
import { slashRelative } from './paths'
import type { Place } from './place'

// By the bytes of an index, its paths under each way of reading it.
const readingsOf = perContents(() => new Map<string, Set<string>>())

/** Whether git's index lists a file of the place's repository. False also where that cannot be known. */
export function isKnownToBeTracked(place: Place, target: string): boolean {
  const { path, files, repository } = place
  const index = repository && files.open(path.join(repository.gitFolder, 'index'))
  if (!repository || !index || index instanceof Failure) return false

  const { hashBytes, ignoresCase } = gitSettings(place, repository)
  // On macOS git stores names composed, however the disk spells them.
  const keyOf = (name: string): string => (ignoresCase ? name.normalize().toLowerCase() : name)
  const [readings, way] = [readingsOf(index), `${hashBytes} ${ignoresCase}`]
  const tracked = readings.get(way) ?? new Set(pathsInIndex(index.bytes, hashBytes)?.map(keyOf))
  readings.set(way, tracked)
  return tracked.has(keyOf(slashRelative(path, repository.top, target)))
}
