// One skill's entry in a lock file. In a cloned project, anyone may have written it.
import { InputError } from '../../base/input-error'
import { isOnNetwork, slashRelative } from '../../disk/paths'
import type { Place } from '../../disk/place'
import { code } from '../../text/words'
import type { LockEntry } from './lock-file'
import { gitHubName, parseGitSource, sourceName, withoutLogins, withRef, type SkillSource } from './source'

export function textAt(entry: LockEntry, key: string): string | undefined {
  const value = entry[key]
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** Of the version that was installed. */
export function hashIn(entry: LockEntry): string | undefined {
  const hash = textAt(entry, 'computedHash') ?? textAt(entry, 'skillFolderHash') ?? ''
  return /^([\da-f]{40}|[\da-f]{64})$/i.test(hash) ? hash.toLowerCase() : undefined
}

export const shownSource = (entry: LockEntry): string =>
  withoutLogins((textAt(entry, 'source') ?? textAt(entry, 'sourceUrl') ?? 'an unnamed source').slice(0, 2000))

/** Throws for a source that Foreword does not fetch. */
export function sourceIn({ path, machine }: Place, project: string | undefined, entry: LockEntry): SkillSource {
  const type = textAt(entry, 'sourceType') ?? 'git'
  const address = textAt(entry, 'sourceUrl') ?? textAt(entry, 'source') ?? ''
  if (['git', 'github', 'gitlab'].includes(type)) return withRef(parseGitSource(address), textAt(entry, 'ref'))
  if (type !== 'local') throw new InputError(`Its source is of the kind ${code(type)}, which Foreword does not fetch.`)
  if (address === '' || isOnNetwork(address)) throw new InputError('Its source is not a folder on this machine.')
  return { kind: 'folder', path: path.resolve(project ?? machine.home, address) }
}

/** Where a download would go. An entry's `source` is only a label, and may name another place. */
export function fetchedSource(place: Place, project: string | undefined, entry: LockEntry): string {
  try {
    return sourceName(sourceIn(place, project, entry)).slice(0, 2000)
  } catch (error) {
    if (error instanceof InputError) return shownSource(entry)
    throw error
  }
}

export interface Installation {
  source: SkillSource
  /** The path of its `SKILL.md` in the source. */
  skillPath?: string
  contentHash: string
  treeId?: string
}

/** The entry for a version of a skill, in the personal lock or a project's. It keeps the other keys of `old`. */
export function entryFor(
  { path, machine }: Place,
  project: string | undefined,
  { source, skillPath, contentHash, treeId }: Installation,
  old: LockEntry = {},
): LockEntry {
  const isOnGitHub = source.kind === 'git' && gitHubName(source) !== undefined
  const sourceType = source.kind === 'folder' ? 'local' : isOnGitHub ? 'github' : 'git'
  const [sourceUrl, ref] = source.kind === 'git' ? [source.url, source.ref] : [source.path]
  if (project === undefined) {
    const now = new Date(machine.now ?? Date.now()).toISOString()
    const skillFolderHash = (isOnGitHub && treeId) || contentHash
    const installed = { skillFolderHash, installedAt: old.installedAt ?? now, updatedAt: now, computedHash: undefined }
    return { ...old, source: sourceName(source), sourceType, sourceUrl, ref, skillPath, ...installed }
  }
  const relative = source.kind === 'folder' && slashRelative(path, project, source.path)
  const where =
    relative === false
      ? { source: sourceName(source), sourceUrl }
      : { source: /^\.\.(\/|$)|^.:/.test(relative) ? relative : `./${relative}`, sourceUrl: undefined }
  const personal = { skillFolderHash: undefined, installedAt: undefined, updatedAt: undefined }
  return { ...old, ...where, ref, sourceType, skillPath, computedHash: contentHash, ...personal }
}
