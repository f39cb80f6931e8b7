// A version of a skill that could be installed somewhere, and what it would do to the one that is there.
import { InputError } from '../base/input-error'
import { ABSENT, changesNothing, flipsRunBit, isSame } from '../disk/contents'
import type { Machine } from '../disk/place'
import { bundleIn, type Bundle } from '../skills/bundle'
import type { Locks } from '../skills/origins/locks'
import { withName } from '../skills/with-name'
import { code } from '../text/words'
import { mergeSkill, type Choice, type Conflict } from './merge-skill'
import { clashAmong } from './names'
import { installable, skillFileIn, type Upstream } from './upstream'

export interface Candidate {
  /** Its name in the lock file, which differs from the source's after a rename. */
  name: string
  /** Absent for the personal skills. */
  project?: string
  upstream: Upstream
  /** The lock file chose its source, not the user. */
  isFromLock?: boolean
  /** The lock's hash when it was fetched, and the files that had that hash, if they were found. */
  installed?: { hash?: string; base?: Bundle }
}

/** What the user chose for a conflict. */
export interface Resolution {
  path: string
  stamp: string
  choice: Choice
}

export interface MergedCopy {
  folder: string
  mine: Bundle
  bundle: Bundle
  conflicts: (Conflict & { path: string })[]
}

/** The source's files, now or earlier, as they are installed under the candidate's name. */
export function asInstalled({ platform }: Machine, { name, upstream }: Candidate, files: Bundle): Bundle {
  const { bundle } = installable(files, platform)
  const own = skillFileIn(bundle) ?? ''
  const contents = bundle.get(own)
  const renamed = contents && name !== upstream.name && withName(contents, name)
  return renamed && renamed.kind === 'file' ? bundle.set(own, renamed) : bundle
}

/** Whether the merge alters a copy. A lock's hash does not cover run bits and links, so it cannot say. */
export function altersAny({ platform }: Machine, copies: readonly MergedCopy[]): boolean {
  return copies.some(({ mine, bundle }) =>
    [...mine.keys(), ...bundle.keys()].some((name) => {
      const [before, after] = [mine.get(name) ?? ABSENT, bundle.get(name) ?? ABSENT]
      // Windows keeps no run bit, so there it would differ for ever.
      return platform === 'win32' ? !isSame(before, after) : !changesNothing({ before, after })
    }),
  )
}

/** Says what a patch cannot show. */
export function runBitNotes({ platform }: Machine, copies: readonly MergedCopy[]): string[] {
  if (platform === 'win32') return []
  const notes = copies.flatMap(({ mine, bundle }) =>
    [...bundle].flatMap(([name, after]) =>
      after.kind === 'file' && flipsRunBit(mine.get(name) ?? ABSENT, after)
        ? `${code(name)} ${after.isExecutable ? 'gets' : 'loses'} its executable bit, as in the source.`
        : [],
    ),
  )
  return [...new Set(notes)]
}

/** Merges into each copy that is installed. Throws if the result would be no sound folder. */
export function mergeCopies(locks: Locks, candidate: Candidate, resolutions: readonly Resolution[] = []): MergedCopy[] {
  const { files, path, machine } = locks.place
  const { source } = candidate.upstream
  const old = candidate.installed?.base
  const base = old && asInstalled(machine, candidate, old)
  const theirs = asInstalled(machine, candidate, candidate.upstream.files)
  return locks.foldersOf(candidate).map((folder) => {
    if (source.kind === 'folder' && files.realPath(path.join(source.path, candidate.upstream.folder)) === folder)
      throw new InputError('It is the same skill that is already installed there.')
    const mine = bundleIn(files, folder)
    const choiceFor = ({ name, stamp }: Conflict): Choice | undefined =>
      resolutions.find((each) => each.path === path.join(folder, name) && each.stamp === stamp)?.choice
    const { bundle, conflicts } = mergeSkill({ base, mine, theirs }, choiceFor)
    const clash = clashAmong([...bundle.keys()])
    if (clash) throw new InputError(`${clash} Rename yours first.`)
    return {
      folder,
      mine,
      bundle,
      conflicts: conflicts.map((each) => ({ ...each, path: path.join(folder, each.name) })),
    }
  })
}
