import { isGitIgnored } from '../disk/git-ignore'
import { isOnNetwork, isWithin } from '../disk/paths'
import type { EntryPlace } from './keys'
import { isOverlong } from './settings-list'

/** A project's settings may name what only some machines have: a file outside it, or one that git ignores. */
export function mayBeElsewhere({ run, isPersonal }: EntryPlace, at: string): boolean {
  if (isOverlong(at) || isOnNetwork(at)) return true
  if (isPersonal) return false
  const isIgnored = (path: string): boolean => isGitIgnored(run.place, path)
  return !isWithin(run.path, run.place.project, at) || isIgnored(at) || isIgnored(run.path.join(at, 'any-file'))
}

/** For an entry that should name a file or a folder. `base` is what a relative one starts from, if that is fixed. */
export function missingEntry(place: EntryPlace, written: string, base: string | undefined): string | undefined {
  const { run } = place
  if (base === undefined && !run.path.isAbsolute(written)) return undefined
  const at = run.path.resolve(base ?? '', written)
  if (mayBeElsewhere(place, at) || run.files.exists(at)) return undefined
  const where = run.place.show(at) === written ? 'is not there' : `names ${run.show(at)}, which is not there`
  return `${where}. Correct the path, or take it out.`
}
