// Where a skill would come from, when that may not be what the user expects.
import { isWithin } from '../disk/paths'
import { entryFor, fetchedSource } from '../skills/origins/lock-entry'
import { folderNameOf } from '../skills/origins/lock-file'
import type { Locks } from '../skills/origins/locks'
import { code } from '../text/words'
import type { Candidate } from './candidate'

export function cautionsOfSource(locks: Locks, candidate: Candidate): string[] {
  const { place } = locks
  const { name, project, upstream, isFromLock } = candidate
  if (isFromLock) return fromOutside(locks, candidate)
  if (locks.foldersOf(candidate).length === 0) return []
  const old = locks.of(project).byFolder.get(folderNameOf(name))
  if (!old) return [`You have a skill ${code(name)} already, with no known source. This one would be merged into it.`]
  const [was, now] = [old.entry, entryFor(place, project, upstream)].map((each) => fetchedSource(place, project, each))
  if (was === now) return []
  return [
    `Your ${code(name)} came from ${code(was ?? '')}. This one would take its place, and keep only your own edits.`,
  ]
}

/** Whoever wrote a project's lock file can name any folder, and the copy may then be committed. */
function fromOutside({ place: { files, path } }: Locks, { name, project, upstream }: Candidate): string[] {
  const { source } = upstream
  if (project === undefined || (source.kind === 'git' && !source.url.startsWith('file:'))) return []
  const at = source.kind === 'git' ? source.url : files.realPathSoFar(path.join(source.path, upstream.folder))
  if (source.kind === 'folder' && isWithin(path, files.realPathSoFar(project), at)) return []
  return [
    `The project’s lock file takes ${code(name)} from ${code(at)}, outside the project. If that is private, do not copy it in.`,
  ]
}
