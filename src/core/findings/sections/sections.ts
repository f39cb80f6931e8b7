// A file's sections: each heading, with all that lies under it.
import { perContents, type SourceFile } from '../../text/source-file'
import { MAX_SCANNED_LENGTH, proseOf } from '../texts'
import { framesOf, type Frame } from './frames'

const MAX_SECTIONS = 1000

const FRONT_MATTER = /^\uFEFF?---[ \t\r]*\n[^]*?\n---[ \t\r]*(?=\n|$)/
const COMMENT = /<!--[^]*?(?:-->|$)/g
/** With `#` before it, or as a paragraph of one line with `===` or `---` under it. */
const HEADING =
  /(?<=^\uFEFF?|\n) {0,3}(#{1,6})[ \t][^\n]*|(?<=^\uFEFF?|\n)(?<=^\uFEFF?|(?:^\uFEFF?|\n)(?:[ \t\r]*|#[^\n]*|=+\r?)\n)[^\n]+\n(=+|-{2,})[ \t\r]*(?=\n|$)/g
const NO_PARAGRAPH = /^(?:[>|<#\s]|[-*+] |\d+[.)] |```|~~~|[-*_=]{3,}\s|.*-->)/
/** After a paragraph or a heading. After an item of a list or a footnote, it would be more of that. */
const INDENTED_CODE =
  /^(?![-*+]\s|\d+[.)]\s|\[\^)(\S.*\r?\n)([ \t]*\r?\n(?: {4}|\t).*(?:\r?\n(?: {4}|\t).*|\r?\n(?=\r?\n))*)/gm
const LAST_ANCHORS = /(?<=\n)(?:<a (?:id|name)=[^<>\n]*>(?:<\/a>)?\s*)+$/i
const BINDING_TITLE = /\b(mandatory|non-negotiable|must|critical|important|required|never|always|forbidden)\b/i
const BINDING_TEXT = [
  /\b(mandatory|non-negotiable|(must|always) (be )?read)\b|(\*\*|^[-*> ]{0,8})(important|critical)(\*\*)?[:!]/im,
  /\b(CRITICAL|IMPORTANT|REQUIRED|MUST|NEVER|ALWAYS|FORBIDDEN|DO NOT)\b|\[!(WARNING|CAUTION)\]/,
]
const ORDER = /(?:^[-*+>\d. \t]{0,12}|[.:] |\*\*)(?:never|always|do not|don['’]t|(?:you )?must)\b/im
const OPENING_LENGTH = 300

/** Offsets are into the file's text. */
export interface Section {
  line: number
  level: number
  /** As written, less the heading's own marks. */
  title: string
  from: number
  /** Where the line after the heading begins. */
  bodyFrom: number
  /** Before the next heading of its level, or before a marker, tag or anchor that belongs to other text. */
  to: number
  /** Some of its text says so, or the heading or first line of a section round it does. */
  isMandatory: boolean
  /** It lies between the markers of a tool, which would write it back. */
  isManaged: boolean
  /** The file has no heading outside it, and next to no text. */
  isWholeFile: boolean
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ')

/** The text with its code, comments and front matter blanked out. Offsets stay as they are. */
export const markdownOf = perContents((file) => {
  const prose = proseOf(file).replace(FRONT_MATTER, blank).replace(COMMENT, blank)
  let text = ''
  // Looked for in the file's own text, because a line that begins with blanked code looks indented.
  for (const { index, 1: before = '', 2: code = '' } of file.text.slice(0, prose.length).matchAll(INDENTED_CODE))
    text += prose.slice(text.length, index + before.length) + blank(code)
  return text + prose.slice(text.length)
})

/** Whether a sentence begins with a word such as "never". That is too common to keep a section from moving. */
export const givesOrders = (file: SourceFile, from: number, to: number): boolean =>
  ORDER.test(markdownOf(file).slice(from, to))

export const isInside = (inner: Section, outer: Section): boolean => inner.from > outer.from && inner.to <= outer.to

/** Undefined for a file that is too large to divide. */
export const sectionsOf = perContents((file): Section[] | undefined => {
  if (file.text.length > MAX_SCANNED_LENGTH) return undefined
  const sections: Section[] = []
  const open: { section: Section; binds: boolean }[] = []
  for (const { index: from, 0: heading, 1: marks, 2: underline } of markdownOf(file).matchAll(HEADING)) {
    if (underline && NO_PARAGRAPH.test(file.text.slice(from, from + heading.length))) continue
    if (sections.length === MAX_SECTIONS) return undefined
    const level = marks?.length ?? (underline?.startsWith('=') ? 1 : 2)
    while (open.length > 0 && (open.at(-1)?.section.level ?? 0) >= level) {
      const closed = open.pop()
      if (closed) closed.section.to = from
    }
    const start = from === 0 && file.text.startsWith('\uFEFF') ? 1 : from
    const bodyFrom = Math.min(from + heading.length + 1, file.text.length)
    const binds = open.some((each) => each.binds) || callsItselfMandatory(file, heading, bodyFrom)
    const title = titleOf(file.text.slice(start, bodyFrom))
    const place = { line: file.lineAt(from), from: start, bodyFrom, to: file.text.length }
    const section = { ...place, level, title, isMandatory: binds, isManaged: false, isWholeFile: false }
    for (const outer of open) outer.section.isMandatory ||= binds
    open.push({ section, binds })
    sections.push(section)
  }
  // A section lies in at most five others, so this reads the file at most six times.
  for (const each of sections) each.isMandatory ||= bindsIn(markdownOf(file).slice(each.from, each.to))
  const [first] = sections
  const isOnly = first?.to === file.text.length
  // The latest first, because each new end may part an earlier pair.
  const frames = [...framesOf(file)].sort((a, b) => b.opens - a.opens)
  for (const each of sections) keepWithinFrames(file, frames, each)
  if (first && isOnly) first.isWholeFile = textOutside(file, first).length * 10 < first.to - first.from
  return sections
})

/** What the file says outside a section, less tags and white space. */
export function textOutside(file: SourceFile, { from, to }: Section): string {
  return (markdownOf(file).slice(0, from) + markdownOf(file).slice(to)).replace(/<[^<>\n]*>|\s+/g, '')
}

/** Ends a section where moving more would part a marker or tag from its partner, or an anchor from its heading. */
function keepWithinFrames(file: SourceFile, frames: readonly Frame[], section: Section): void {
  const { from, bodyFrom, to } = section
  const tail = Math.max(from, to - OPENING_LENGTH)
  const anchors = to < file.text.length ? file.text.slice(tail, to).search(LAST_ANCHORS) : -1
  if (anchors >= 0) section.to = tail + anchors
  for (const { opens, closes, isManaged } of frames) {
    if (opens < from && closes >= bodyFrom) {
      section.isManaged ||= isManaged
      section.to = Math.min(section.to, closes)
    }
  }
  for (const { opens, closes } of frames)
    if (opens >= bodyFrom && opens < section.to && closes >= section.to) section.to = opens
}

function titleOf(heading: string): string {
  const [line = ''] = heading.split('\n', 1)
  return line
    .trim()
    .replace(/^#+(?=\s|$)|\s#+$/g, '')
    .trim()
}

const bindsIn = (text: string): boolean => BINDING_TEXT.some((each) => each.test(text))

function callsItselfMandatory(file: SourceFile, heading: string, bodyFrom: number): boolean {
  const start = markdownOf(file).slice(bodyFrom, bodyFrom + OPENING_LENGTH)
  const [opening = ''] = start.trimStart().split('\n', 1)
  return BINDING_TITLE.test(heading) || (!opening.startsWith('#') && bindsIn(opening))
}
