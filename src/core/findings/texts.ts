// What findings and fixes need to know about a file's text.
import { perContents, type SourceFile } from '../text/source-file'

const FENCE = /^[ \t>]*(`{3,}|~{3,})[^\n]*\n[^]*?(?:^[ \t>]*\1|(?![^]))/gm
const SPAN = /(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)/g
const IMPORT_LINE = /^@\S+$/
const NEAR_COPY_SHARE = 0.7

/** Foreword looks for patterns in no more of a file than this. */
export const MAX_SCANNED_LENGTH = 1_000_000

const blank = (text: string): string => text.replace(/[^\n]/g, ' ')

/** The text with its code blanked out. Offsets stay as they are. */
export const proseOf = perContents(({ text }) =>
  text.slice(0, MAX_SCANNED_LENGTH).replace(FENCE, blank).replace(SPAN, blank),
)

export const linesOf = perContents(({ text }) =>
  text
    .slice(0, MAX_SCANNED_LENGTH)
    .replace(/^\uFEFF?---[ \t\r]*\n[^]*?\n---[ \t\r]*(?:\n|$)/, '')
    .split('\n')
    .map((line) => line.trim())
    // Copies for two agents often differ in a title that is only the file's name.
    .filter((line) => line !== '' && !/^# \S+\.md$/i.test(line)),
)

/** It does nothing but import other files, with at most a heading or a line that says so. */
export function isStub(file: SourceFile): boolean {
  const lines = linesOf(file)
  const names = lines.filter((line) => IMPORT_LINE.test(line)).map((line) => line.replace(/^@(.*\/)?/, ''))
  const isAboutThem = (line: string): boolean => line.startsWith('#') || names.some((name) => line.includes(name))
  return names.length > 0 && lines.length <= names.length + 3 && lines.every(isAboutThem)
}

/** What is left of a link after git checks it out on Windows: a file that holds only the target's name. */
export function linkTargetIn({ text }: SourceFile): string | undefined {
  return text.length < 260 ? /^(?:\.\.?\/|\.?[\w-]+\/)*[\w.-]+\.mdc?$/i.exec(text.trim())?.[0] : undefined
}

export const isBlank = ({ text }: SourceFile): boolean => text.trim() === ''

/** Whether it says anything of its own. */
export function hasSubstance(file: SourceFile): boolean {
  return !isBlank(file) && !isStub(file) && linkTargetIn(file) === undefined
}

/** UTF-16 without a byte-order mark is valid UTF-8, with a NUL in every other place. */
export const isMisencoded = ({ isUtf8, text }: SourceFile): boolean => !isUtf8 || text.includes('\0')

/** A file for one person's machine, which goes beside or in place of the shared one. */
export const isLocalName = (path: string): boolean => /\.(local|override)\.md$/i.test(path)

const lineSetOf = perContents((file) => new Set(linesOf(file)))

/** The share of `part`'s lines that `whole` has too. */
export function shareIn(part: SourceFile, whole: SourceFile): number {
  const [own, theirs] = [lineSetOf(part), lineSetOf(whole)]
  let shared = 0
  for (const line of own) if (theirs.has(line)) shared++
  return own.size === 0 ? 0 : shared / own.size
}

export function likeness(a: SourceFile, b: SourceFile): 'same' | 'near' | undefined {
  const sizes = [lineSetOf(a).size, lineSetOf(b).size]
  if (Math.min(...sizes) < NEAR_COPY_SHARE * Math.max(...sizes) || !hasSubstance(a) || !hasSubstance(b))
    return undefined
  const share = Math.min(shareIn(a, b), shareIn(b, a))
  return share === 1 ? 'same' : share >= NEAR_COPY_SHARE ? 'near' : undefined
}

export interface Heading {
  line: number
  from: number
  level: number
  title: string
}

export const headingsOf = perContents((file): Heading[] =>
  [...proseOf(file).matchAll(/^\uFEFF?(#{1,6})[ \t]/gm)].map(({ index: from, 1: marks = '' }) => ({
    from,
    line: file.lineAt(from),
    level: marks.length,
    title: (/[^\n]*/.exec(file.text.slice(from, from + 100))?.[0] ?? '').replace(/^\uFEFF?#+|`/g, '').trim(),
  })),
)
