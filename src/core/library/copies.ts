// The copies of shared sections that files hold, and how each stands to the library.
import type { Task } from '../base/task'
import { editorText } from '../changes/edited-text'
import { Failure } from '../disk/disk'
import { Files } from '../disk/files'
import { ancestors } from '../disk/paths'
import { pathOf, type Machine } from '../disk/place'
import { isUnwritable } from '../disk/unwritable'
import { asUtf8, encodingTroubleOf } from '../findings/conversion'
import { isMisencoded } from '../findings/texts'
import { mergeText } from '../text/merge'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'
import { isPersonalName, sectionNamed } from './folder'
import { hashOf, markedAs, markedIn, tidied, whyUnfit } from './markers'
import type { Bases, Copy, Holder, Library, SectionRow } from './types'

/** Enough of a file in another encoding to see its markers. Such a file is never written. */
function textOf(file: SourceFile): string {
  const { bytes } = file
  if (!isMisencoded(file)) return editorText({ kind: 'file', bytes })
  return editorText({ kind: 'file', bytes: encodingTroubleOf(bytes) ? bytes.filter(Boolean) : asUtf8(bytes) })
}

/** A project never gets personal rules, whatever markers its authors have put in it. */
export function copiesIn(files: Files, { project, isReadOnly, paths }: Holder): Copy[] {
  return [...new Set(paths.flatMap((at) => files.realPath(at) ?? []))].flatMap((path) => {
    const file = files.open(path)
    if (file instanceof Failure) return []
    return markedIn(textOf(file)).flatMap(({ name, first, hash, text, fault }): Copy | [] => {
      if (project !== undefined && isPersonalName(name)) return []
      const lock = isReadOnly ? 'Its project is marked read-only.' : lockOn(files, file)
      return { section: name, path, project, line: first + 1, hash, text, fault, lock }
    })
  })
}

function lockOn(files: Files, file: SourceFile): string | undefined {
  if (isMisencoded(file)) return 'The file is not saved as UTF-8. Convert it first.'
  return isUnwritable(files, file.realPath) ? 'The file is not writable.' : undefined
}

/** A file of a project that lies inside another counts for the inner one alone. */
export function* findCopies(machine: Machine, holders: readonly Holder[]): Task<Copy[]> {
  const files = new Files(machine.disk, pathOf(machine))
  const tops = new Set(holders.map(({ project }) => project))
  const copies: Copy[] = []
  for (const holder of holders) {
    const isOwn = (at: string): boolean =>
      holder.project === undefined ||
      (ancestors(files.path, at).find((folder) => tops.has(folder)) ?? holder.project) === holder.project
    for (const copy of copiesIn(files, { ...holder, paths: holder.paths.filter(isOwn) })) copies.push(copy)
    yield
  }
  return copies
}

/** Whether both the copy and the library have moved on from the marker, so that only a merge can join them. */
export function needsBase(library: Library, copy: Copy): boolean {
  return isOutOfStep(library, copy) && hashOf(copy.text) !== copy.hash
}

/** Whether an update would change the text of a copy. */
export function isOutOfStep(library: Library, { section, hash, text, fault }: Copy): boolean {
  const latest = sectionNamed(library, section)?.text
  return !fault && latest !== undefined && latest !== text && hashOf(latest) !== hash
}

/** Whether a file, in its versions from the newest, had the library's text before it first had the copy's hash. */
export function hasGoneOn(library: Library, { section, hash }: Copy, versions: readonly string[]): boolean {
  const latest = hashOf(sectionNamed(library, section)?.text ?? '')
  const hashes = versions.map((version) => markedAs(version, section)?.hash)
  return hashes.lastIndexOf(latest) > hashes.lastIndexOf(hash)
}

/** By hash, the texts in a version of a file that a marker could stand for: all of it, and its marked sections. */
export function basesIn(version: string): [hash: string, text: string][] {
  return [tidied(version), ...markedIn(version).map(({ text }) => text)].map((text) => [hashOf(text), text])
}

/** With `update` if the file should get that text under that hash. */
export function judge(
  library: Library,
  copy: Copy,
  bases: Bases,
): { row: SectionRow; update?: { hash: string; text: string } } {
  const { section: name, path, project, line, hash, text, fault, lock } = copy
  const section = sectionNamed(library, name)
  const row = { section: section?.name ?? name, path, project, line }
  if (fault) return { row: { ...row, state: 'conflict', reason: fault } }
  if (section?.text === undefined) {
    const reason = section?.problem ?? `The library has no ${code(`${name}.md`)}.`
    return { row: { ...row, state: !section || section.isEmpty ? 'missing' : 'conflict', reason } }
  }

  const latest = { hash: hashOf(section.text), text: section.text }
  if (text === latest.text)
    return { row: { ...row, state: 'current' }, update: hash === latest.hash ? undefined : latest }
  if (hash === latest.hash) return { row: { ...row, state: 'edited', isEdited: true } }
  if (bases.newer?.includes(hash)) {
    const reason =
      'Your library may be out of date: this file had the library’s text, and has since been synced to a version that your library has never had. Pull the library, or resolve the conflict.'
    return { row: { ...row, state: 'conflict', isEdited: hash !== hashOf(text), canResolve: true, reason } }
  }
  if (hash === hashOf(text)) return { row: { ...row, state: 'behind', reason: lock }, update: latest }

  const base = bases.texts?.[hash]
  const merged = base === undefined ? undefined : mergeText({ base, mine: text, theirs: latest.text })
  if (merged?.isClean && !whyUnfit(tidied(merged.text))) {
    const update = { hash: latest.hash, text: tidied(merged.text) }
    return { row: { ...row, state: 'behind', isEdited: true, reason: lock }, update }
  }
  const reason = merged
    ? 'This copy and the library have changed the same lines.'
    : 'This copy and the library have both changed, and this machine’s history does not have the text that they began from.'
  return { row: { ...row, state: 'conflict', isEdited: true, canResolve: true, reason } }
}
