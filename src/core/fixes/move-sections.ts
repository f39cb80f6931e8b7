import { replacing, textFile, writingThrough, type Write } from '../changes/change'
import type { Files } from '../disk/files'
import { headingsOf, proseOf } from '../findings/texts'
import { InputError } from '../input-error'
import type { SourceFile } from '../text/source-file'

const FOLDER = 'docs/guidance'
const RELATIVE_LINK = /\]\((?![a-z][a-z\d+.-]*:|[#/~<])/gi

/** Moves the sections from a line on, and as many before it as make room for their links, to files of their own. */
export function movingSections(files: Files, file: SourceFile, firstLostLine: number): Write[] {
  const { path } = files
  const headings = headingsOf(file)
  const level = [1, 2, 3].find((each) => headings.filter((heading) => heading.level === each).length > 1)
  const sections = headings.filter((heading) => level !== undefined && heading.level <= level && heading.from > 0)
  const lineEnd = file.text.includes('\r\n') ? '\r\n' : '\n'
  const taken = new Set<string>()
  const parts = sections.map(({ from, title, line }, index) => {
    const slug =
      title
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join('-')
        .slice(0, 50) ?? 'section'
    let name = `${FOLDER}/${slug}-notes.md`
    for (let copy = 2; taken.has(name) || files.isPresent(path.join(file.realPath, '..', name)); copy++)
      name = `${FOLDER}/${slug}-notes-${copy}.md`
    taken.add(name)
    return {
      from,
      line,
      name,
      to: sections[index + 1]?.from,
      link: `- [${title.replace(/[[\]]/g, '')}](${name})${lineEnd}`,
    }
  })

  const room = Buffer.byteLength(file.text.split('\n', firstLostLine - 1).join('\n'))
  const keptWith = (first: number): string =>
    `${file.text.slice(0, parts[first]?.from)}Read these when they bear on your task:${lineEnd}${lineEnd}${parts
      .slice(first)
      .map(({ link }) => link)
      .join('')}`
  let first = parts.length - 1
  while (first >= 0 && Buffer.byteLength(keptWith(first)) > room) first--
  if (first < 0 || !file.isUtf8 || proseOf(file).length < file.text.length) {
    throw new InputError('Moving its sections would not bring it under the limit.')
  }
  const moved = parts.slice(first).map(({ from, to, name }) => {
    // The new files lie two folders down.
    const links = [...proseOf(file).slice(from, to).matchAll(RELATIVE_LINK)].reverse()
    const text = links.reduce(
      (all, { index }) => `${all.slice(0, index + 2)}../../${all.slice(index + 2)}`,
      file.text.slice(from, to),
    )
    return replacing(files, path.join(file.realPath, '..', name), textFile(text))
  })
  return [...moved, writingThrough(files, file.realPath, textFile(keptWith(first)))]
}
