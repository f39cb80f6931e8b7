// A file's sections: each heading, with all that lies under it.
import { perContents, type SourceFile } from '../../text/source-file'
import { MAX_SCANNED_LENGTH, proseOf } from '../texts'

const MAX_SECTIONS = 1000

const FRONT_MATTER = /^\uFEFF?---[ \t\r]*\n[^]*?\n---[ \t\r]*(?=\n|$)/
const COMMENT = /<!--[^]*?(?:-->|$)/g
/** With `#` before it, or as a paragraph of one line with `===` or `---` under it. */
const HEADING =
  /(?<=^\uFEFF?|\n) {0,3}(#{1,6})[ \t][^\n]*|(?<=^\uFEFF?|\n\r?\n)(?![-*+>|<#\s]|\d+[.)] )[^\n]+\n(=+|-{2,})[ \t\r]*(?=\n|$)/g
const BINDING_TITLE = /\b(mandatory|non-negotiable|must|critical|important|required|never|always|forbidden)\b/i
const BINDING_TEXT = [
  /\b(mandatory|non-negotiable|(must|always) (be )?read)\b|(\*\*|^[-*> ]{0,8})(important|critical)(\*\*)?[:!]/im,
  /\b(CRITICAL|IMPORTANT|REQUIRED|MUST|NEVER|ALWAYS)\b/,
]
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
  to: number
  /** Some of its text says so, or the heading or first line of a section round it does. */
  isMandatory: boolean
  /** The file has no heading outside it. */
  isWholeFile: boolean
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ')

/** The text with its code, comments and front matter blanked out. Offsets stay as they are. */
export const markdownOf = perContents((file) => proseOf(file).replace(FRONT_MATTER, blank).replace(COMMENT, blank))

export const isInside = (inner: Section, outer: Section): boolean => inner.from > outer.from && inner.to <= outer.to

/** Undefined for a file that is too large to divide. */
export const sectionsOf = perContents((file): Section[] | undefined => {
  if (file.text.length > MAX_SCANNED_LENGTH) return undefined
  const sections: Section[] = []
  const open: { section: Section; binds: boolean }[] = []
  for (const { index: from, 0: heading, 1: marks, 2: underline } of markdownOf(file).matchAll(HEADING)) {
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
    const section = { ...place, level, title, isMandatory: binds, isWholeFile: false }
    for (const outer of open) outer.section.isMandatory ||= binds
    open.push({ section, binds })
    sections.push(section)
  }
  // A section lies in at most five others, so this reads the file at most six times.
  for (const each of sections) each.isMandatory ||= bindsIn(markdownOf(file).slice(each.from, each.to))
  const [first] = sections
  if (first) first.isWholeFile = first.to === file.text.length
  return sections
})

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
