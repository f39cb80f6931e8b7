// The page that a section would move to, and the link that stays in its place.
import { kindOf } from '../../agents/names'
import { isWithin, slashRelative } from '../../disk/paths'
import type { Place } from '../../disk/place'
import { withImportsAimed } from '../../changes/import-lines'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { withoutSecrets } from '../secrets'
import type { Section } from './sections'

const PAGES_FOLDER = 'docs/guidance'
const POINTER = /^Read \[[^\n]+\]\(\S+\) when it bears on your task\.$/

export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n')

/** The heading, safe to show and short enough to. */
export function shownTitle({ title }: Section, file: SourceFile): string {
  return withoutSecrets(title, file).replaceAll('`', '').slice(0, 200)
}

/** A name for a file, from a heading. */
function stemOf(title: string): string {
  const words = title
    .replace(/ \(.*/, '')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? ['section']
  return words.reduce((stem, word) => (stem.length + word.length < 40 ? `${stem}-${word}` : stem)).slice(0, 40)
}

/** Beside the file, unless an agent would take a page there for one more rule, command or sub-agent. */
export function pagesFolderOf({ path, realCwd }: Place, at: string): string {
  const named = (folder: string): string =>
    isWithin(path, realCwd, folder) ? slashRelative(path, realCwd, folder) : folder.replaceAll(path.sep, '/')
  let folder = path.dirname(at)
  while (kindOf(`${named(folder)}/any-notes.md`)) folder = path.dirname(folder)
  return path.join(/(^|\/)docs$/.test(named(folder)) ? path.dirname(folder) : folder, PAGES_FOLDER)
}

/** Why a file's pages have nowhere to go: something else has the name of a folder on the way. */
export function whyNoPagesFolder(place: Place, at: string): string | undefined {
  const { files, path } = place
  const folder = pagesFolderOf(place, at)
  const other = [path.dirname(folder), folder].find((each) => files.isPresent(each) && !files.isFolder(each))
  return other && `Pages go to ${code(place.show(folder))}, but ${code(place.show(other))} exists and is not a folder.`
}

/** A path where nothing is yet. `taken` are those that the same change will write. */
export function pageFor(place: Place, file: SourceFile, section: Section, taken: string[] = []): string {
  const { files, path } = place
  // The ending keeps a section called "Agents" from becoming a guidance file.
  const stem = path.join(pagesFolderOf(place, file.realPath), `${stemOf(shownTitle(section, file))}-notes`)
  let page = `${stem}.md`
  for (let copy = 2; taken.includes(page) || files.isPresent(page); copy++) page = `${stem}-${copy}.md`
  return page
}

/** The pages that sections of a file, or of one beside it, have moved to. */
export function pagesBeside(place: Place, at: string): string[] {
  const { files, path } = place
  const folder = pagesFolderOf(place, at)
  const pages = files.sortedEntries(folder).filter(({ name }) => /-notes(-\d+)?\.md$/.test(name))
  // One that is a link is not of Foreword's making.
  return pages.map(({ name }) => path.join(folder, name)).filter((page) => files.realPath(page) === page)
}

/** The address of a file, for a link in another. */
export function addressOf({ path }: Place, from: string, to: string): string {
  const escape = (each: string): string => `%${each.charCodeAt(0).toString(16).toUpperCase()}`
  return slashRelative(path, path.dirname(from), to).replace(/[ ()<>#?%"']/g, escape)
}

/** What stays under the heading. Some agents join files without naming them, so the link also shows the whole path. */
export function pointerTo(place: Place, file: SourceFile, section: Section, target: string, isRest = false): string {
  const end = lineEndOf(file.text)
  const address = addressOf(place, file.realPath, target)
  const shown = place.show(target).replaceAll(place.path.sep, '/')
  const words = shown === address || /[[\]`]/.test(shown) ? (isRest ? 'this page' : 'this') : `\`${shown}\``
  const after = section.to < file.text.length ? end : ''
  return `${end}Read ${isRest ? 'the rest in ' : ''}[${words}](${address}) when it bears on your task.${end}${after}`
}

/** Why a section has nothing to move. */
export function whyNothingToMove(file: SourceFile, { bodyFrom, to }: Section): 'empty' | 'moved' | undefined {
  const body = file.text.slice(bodyFrom, to).trim()
  if (body === '') return 'empty'
  return POINTER.test(body) ? 'moved' : undefined
}

/** Whether it has an `@path` that names a file. */
export function holdsImport(place: Place, file: SourceFile, { from, to }: Section): boolean {
  const text = file.text.slice(from, to)
  if (!text.includes('@')) return false
  const bases = [file.realPath, file.path].map((at) => place.path.dirname(at))
  return withImportsAimed(place, text, { bases, placeOf: (imported) => `${imported}.moved` }) !== text
}
