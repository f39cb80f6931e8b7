// The page that a section would move to, and the link that stays in its place.
import { slashRelative } from '../../disk/paths'
import type { Place } from '../../disk/place'
import { withImportsAimed } from '../../changes/import-lines'
import type { SourceFile } from '../../text/source-file'
import { withoutSecrets } from '../secrets'
import type { Section } from './sections'

export const PAGES_FOLDER = 'docs/guidance'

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

/** A path where nothing is yet. `taken` are those that the same change will write. */
export function pageFor({ files, path }: Place, file: SourceFile, section: Section, taken: string[] = []): string {
  // The ending keeps a section called "Agents" from becoming a guidance file.
  const stem = path.join(file.realPath, '..', PAGES_FOLDER, `${stemOf(shownTitle(section, file))}-notes`)
  let page = `${stem}.md`
  for (let copy = 2; taken.includes(page) || files.isPresent(page); copy++) page = `${stem}-${copy}.md`
  return page
}

/** The pages that sections of a file, or of one beside it, have moved to. */
export function pagesBeside({ files, path }: Place, at: string): string[] {
  const folder = path.join(at, '..', PAGES_FOLDER)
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
export function pointerTo(place: Place, file: SourceFile, section: Section, target: string): string {
  const end = lineEndOf(file.text)
  const address = addressOf(place, file.realPath, target)
  const shown = place.show(target).replaceAll(place.path.sep, '/')
  const words = shown === address || /[[\]`]/.test(shown) ? 'this' : `\`${shown}\``
  const after = section.to < file.text.length ? end : ''
  return `${end}Read [${words}](${address}) when it bears on your task.${end}${after}`
}

/** Whether it has an `@path` that names a file. */
export function holdsImport(place: Place, file: SourceFile, { from, to }: Section): boolean {
  const text = file.text.slice(from, to)
  if (!text.includes('@')) return false
  const bases = [file.realPath, file.path].map((at) => place.path.dirname(at))
  return withImportsAimed(place, text, { bases, placeOf: (imported) => `${imported}.moved` }) !== text
}
