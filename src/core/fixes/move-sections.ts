import { InputError } from '../base/input-error'
import { replacing, writingThrough } from '../changes/change'
import { textFile, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { withoutSecrets } from '../findings/secrets'
import { headingsOf, MAX_SCANNED_LENGTH, proseOf } from '../findings/texts'
import type { SourceFile } from '../text/source-file'

const FOLDER = 'docs/guidance'
const MAX_SECTIONS = 200
const IMPORT = /(^|\s)@[\w.~/-]*\.md\b/
const RELATIVE_LINK = /\]\((?![a-z][a-z\d+.-]*:|[#/~<])/gi

interface Section {
  from: number
  to?: number
  title: string
  /** Of the file that it would move to, from the folder of the one that it is in. */
  name: string
}

/** Moves the sections from a line on, and as many before it as make room for their links, to files of their own. */
export function movingSections(files: Files, file: SourceFile, firstLostLine: number): Write[] {
  const { path } = files
  const parts = sectionsOf(files, file)
  const lineEnd = file.text.includes('\r\n') ? '\r\n' : '\n'
  function keptWith(first: number): string {
    const links = parts.slice(first).map(({ title, name }) => `- [${title.replace(/[[\]]/g, '')}](${name})`)
    return (
      file.text.slice(0, parts[first]?.from) +
      ['Read these when they bear on your task:', '', ...links, ''].join(lineEnd)
    )
  }
  const room = Buffer.byteLength(file.text.split('\n', firstLostLine - 1).join('\n'))
  let first = parts.length - 1
  while (first >= 0 && Buffer.byteLength(keptWith(first)) > room) first--
  if (first < 0) throw new InputError('Moving its sections would not bring it under the limit.')
  if (IMPORT.test(proseOf(file).slice(parts[first]?.from)))
    throw new InputError('The sections to move hold an import, which would stop working.')

  const moved = parts.slice(first).map(({ from, to, name }) => {
    // The new files lie two folders down.
    const starts = [...proseOf(file).slice(from, to).matchAll(RELATIVE_LINK)].map(({ index }) => from + index + 2)
    const text = [from, ...starts].map((start, at) => file.text.slice(start, starts[at] ?? to)).join('../../')
    return replacing(files, path.join(file.realPath, '..', name), textFile(text))
  })
  return [...moved, writingThrough(files, file.realPath, textFile(keptWith(first)))]
}

/** By the highest level of heading that comes more than once. */
function sectionsOf(files: Files, file: SourceFile): Section[] {
  const headings = headingsOf(file)
  const level = [1, 2, 3].find((each) => headings.filter((heading) => heading.level === each).length > 1) ?? 0
  const starts = headings.filter((heading) => heading.level <= level && heading.from > 0)
  if (starts.length > MAX_SECTIONS || file.text.length > MAX_SCANNED_LENGTH)
    throw new InputError('It is too large for Foreword to split.')
  const taken = new Set<string>()
  const isFree = (name: string): boolean =>
    !taken.has(name) && !files.isPresent(files.path.join(file.realPath, '..', name))
  return starts.map(({ from, title }, index) => {
    const words = withoutSecrets(title, file)
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? ['section']
    // The ending keeps a section called "Agents" from becoming a guidance file.
    const stem = `${FOLDER}/${words.join('-').slice(0, 50)}-notes`
    let name = `${stem}.md`
    for (let copy = 2; !isFree(name); copy++) name = `${stem}-${copy}.md`
    taken.add(name)
    return { from, to: starts[index + 1]?.from, title, name }
  })
}
