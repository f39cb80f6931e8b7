// The two sides of a change, each as a machine.
import path from 'node:path'
import {
  CachedDisk,
  code,
  count,
  Files,
  InputError,
  list,
  Place,
  withSharedScans,
  type Machine,
  type BeforeAndAfter,
} from '../../../core'
import { CheckedOut } from './checked-out'
import { findCommit, mergeBase } from './commits'
import { listCheckout, listCommit, Listing, listStaged, type Checkout } from './listings'
import { RevisionDisk } from './revision-disk'
import { Git, notARepository } from './run'

const MAX_NAMED = 3
const PERSONAL_NAME = /\.local\.\w+$/i
const UNTRACKED = '100644 '

export interface Revisions {
  /** The change is counted from where its end left this. */
  base: string
  /** The change ends at this commit, at the index, or else at the files on the disk. */
  head?: string
  staged?: boolean
}

export interface MountedSides extends BeforeAndAfter {
  /** Sentences on what could not be compared. Ask after the work is done. */
  caveats(): string[]
}

/** Git for the repository that holds a folder. `cwd` is where a command was started. */
export function gitAt(machine: Machine, folder: string, cwd?: string): Git {
  const top = new Place(machine, folder).repository?.top
  if (!top) throw notARepository(folder)
  const isCurrent = cwd !== undefined && new Place(machine, cwd).repository?.top === top
  return new Git({ folder: top, env: machine.env, isCurrent })
}

export function mountSides(
  machine: Machine,
  git: Git,
  { base, head, staged }: Revisions,
  checkout?: Checkout,
): MountedSides {
  const top = git.folder
  const isFirstCommit = staged && base === 'HEAD' && !findCommit(git, 'HEAD')
  const commits = isFirstCommit ? undefined : mergeBase(git, base, head)
  const { index, untracked, skipped, hasConflicts } = checkout ?? listCheckout(git)
  if (staged && hasConflicts) throw new InputError('Some files have conflicts. Resolve them, and `git add` them first.')

  // Both sides read through it, so that a folder is listed once and an unchanged file is parsed once.
  const disk = new CachedDisk(withSharedScans(machine.disk, path), path)
  const contents = new CheckedOut(git, disk)
  const mounted = (revision: Listing, removed: Listing[]): Machine => ({
    ...machine,
    disk: new RevisionDisk(disk, { top, revision, removed, contents }),
  })
  // A person's own files and other repositories are no part of a change, even where nobody has told git to ignore them.
  const isNew = (relative: string): boolean => !relative.endsWith('/') && !PERSONAL_NAME.test(relative)
  const added = Listing.of(untracked.filter(isNew).map((relative) => [relative, UNTRACKED]))
  // Nor has a change deleted what a sparse checkout leaves out.
  const files = new Files(disk, path)
  const absent = Listing.of(skipped.filter(([relative]) => !files.isPresent(path.join(top, relative))))

  const from = commits ? listCommit(git, commits.from) : new Listing()
  const to = staged ? listStaged(git) : commits && head !== undefined ? listCommit(git, commits.to) : undefined
  const onDisk = skipped.length > 0 ? mounted(absent, []) : { ...machine, disk }
  return {
    before: mounted(from, [index, added]),
    // A file that the change takes out of git is lost to everyone else, even if it stays here and is ignored.
    after: to ? mounted(to, [index, added, from]) : onDisk,
    caveats: () => [
      ...caveat('Not compared, because git stores them through a filter', [...contents.filtered]),
      ...caveat('Not compared, because they are submodules whose commit changes', movedSubmodules(from, to ?? index)),
    ],
  }
}

function movedSubmodules(from: Listing, to: Listing): string[] {
  const commitOf = (listing: Listing, at: string): string | undefined => listing.submodules.get(at)?.split(' ').at(-1)
  const all = new Set([...from.submodules.keys(), ...to.submodules.keys()])
  return [...all].filter((at) => commitOf(from, at) !== commitOf(to, at))
}

function caveat(lead: string, paths: readonly string[]): string[] {
  const more = paths.length > MAX_NAMED ? [count(paths.length - MAX_NAMED, 'other')] : []
  return paths.length > 0 ? [`${lead}: ${list([...paths.slice(0, MAX_NAMED).map(code), ...more])}.`] : []
}
