// Putting a section into the text of one file.
import { isInside, sectionsOf, type Section } from '../findings/sections/sections'
import { likeness, proseOf } from '../findings/texts'
import { plainTitle, withSection } from '../fixes/add-section'
import type { Usable } from './folder'
import { joined } from './joined'
import { asFile, between, hashOf, markedAs, markedIn, tidied, whyUnfit } from './markers'

export interface Range {
  from: number
  to: number
}

/** Whether an edit has left the section soundly marked, and every other marker as it was. */
function isSound(before: string, after: string, name: string): boolean {
  const all = markedIn(after)
  return all.length === markedIn(before).length + 1 && all.every(({ fault }) => !fault) && !!markedAs(after, name)
}

/** Undefined if markers at the end would be of no use, as after a code fence that is never closed. */
export function appended(file: string, { name, text }: Usable): string | undefined {
  const after = withSection(file, between(name, hashOf(text), text).trimEnd())
  return isSound(file, after, name) ? after : undefined
}

/** The file with markers round some of it, which may get another `text`. Undefined if they cannot go there. */
export function wrapped(
  file: string,
  { from, to }: Range,
  section: Pick<Usable, 'name' | 'text'>,
  text?: string,
): string | undefined {
  const own = tidied(file.slice(from, to))
  if (whyUnfit(text ?? own)) return undefined
  const block = between(section.name, hashOf(section.text), text ?? own)
  const after = file.slice(0, from) + block + file.slice(Math.min(from + own.length, to))
  return isSound(file, after, section.name) ? after : undefined
}

/** The sections that no tool manages, each ending before any marker of ours. */
export function freeSectionsOf(file: string): Section[] {
  const source = asFile(file)
  const marked = markedIn(file)
  return (sectionsOf(source) ?? []).flatMap((section) => {
    const next = marked.find(({ last }) => last >= section.line)
    if (section.isManaged || (next && next.first < section.line)) return []
    if (!next || source.lineAt(section.to - 1) <= next.first) return section
    return { ...section, to: file.split('\n', next.first).join('\n').length + 1 }
  })
}

/** Where the file has the very text, outside code. */
export function verbatimIn(file: string, text: string): Range | undefined {
  const from = `\n${file}\n`.indexOf(`\n${text}`)
  if (from < 0) return undefined
  const [opening = ''] = proseOf(asFile(text)).split('\n', 1)
  return proseOf(asFile(file)).startsWith(opening, from) ? { from, to: from + text.length } : undefined
}

/**
 * The file with markers round its own version of the section, which gains the library's lines and loses none of its
 * own. Undefined if it has no such version in one piece. With `onlyAlike`, the same heading is not enough.
 */
export function adopted(file: string, section: Usable, { onlyAlike = false } = {}): string | undefined {
  const headings = sectionsOf(asFile(section.text)) ?? []
  const main = headings.filter(({ level }) => headings.every((other) => other.level >= level))
  const free = freeSectionsOf(file)
  const pairs = main
    .flatMap((theirs) => {
      const own = free.find(({ title }) => plainTitle(title) === plainTitle(theirs.title))
      return own ? { own, theirs } : []
    })
    .sort((a, b) => a.own.from - b.own.from)
  const verbatim = verbatimIn(file, section.text)
  // More lines under the same heading belong to the section.
  const goesOn = verbatim && pairs.length > 0 && /^\s*[^\s#<]/.test(file.slice(verbatim.to))
  if (verbatim && (onlyAlike || !goesOn)) return wrapped(file, verbatim, section)

  const [first, last] = [pairs[0], pairs.at(-1)]
  if (!first || !last || pairs.some(({ own }, index) => own.from !== (pairs[index - 1]?.own.to ?? own.from)))
    return undefined
  // Under the title of a whole file lie other subjects too.
  const isTitle = last.own.level === 1 && last.theirs.level > 1
  const titles = new Set(headings.map(({ title }) => plainTitle(title)))
  const other = isTitle && free.find((each) => isInside(each, last.own) && !titles.has(plainTitle(each.title)))
  const range = { from: first.own.from, to: other ? other.from : last.own.to }
  const existing = tidied(file.slice(range.from, range.to))
  if (onlyAlike && !likeness(asFile(existing), asFile(section.text))) return undefined
  return wrapped(file, range, section, joined(existing, section.text))
}
