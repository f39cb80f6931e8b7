// Files that a worktree lacks, and its main checkout has.
import { isGitIgnored } from '../disk/git-ignore'
import { isKnownToBeTracked } from '../disk/git-tracked'
import { isWithin } from '../disk/paths'
import type { Place } from '../disk/place'

export interface LeftInMain {
  /** Where the worktree would have it. */
  copy: string
  isIgnored: boolean
}

export function mainCheckoutOf(place: Place): Place | undefined {
  const { repository } = place
  return repository && repository.main !== repository.top ? place.at(repository.main) : undefined
}

export function leftInMain(place: Place, at: string): LeftInMain | undefined {
  const { path, files, project } = place
  const main = mainCheckoutOf(place)
  if (!main || !isWithin(path, main.project, at) || isWithin(path, project, at)) return undefined
  const copy = path.join(project, path.relative(main.project, at))
  return files.isPresent(copy)
    ? undefined
    : { copy, isIgnored: isGitIgnored(main, at) && !isKnownToBeTracked(main, at) }
}

export const whyNoCopy = ({ isIgnored }: LeftInMain): string =>
  isIgnored ? 'Git ignores it in the main checkout, so this worktree has no copy.' : 'This worktree has no copy of it.'

export const COPY_IN = 'Commit it, or copy it into the worktree.'
