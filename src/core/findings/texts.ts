// What findings and fixes need to know about a file's text.
import { perContents, type SourceFile } from '../text/source-file'

const FENCE =
  /^\uFEFF?[ \t>]*(?:(?:[-*+]|\d{1,3}\.) +)?(`{3,100}(?=[^`\n]*\n)|~{3,100}(?!~))[^]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![^]))/gm
const SPAN = /(?<!`)(`{1,3})(?!`)[^\n]{1,1000}?(?<!`)\1(?!`)/g
const IMPORT_LINE = /^@\S+$/
const NEAR_COPY_SHARE = 0.7
const MAX_TITLE_LENGTH = 100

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
const isStub = perContents((file): boolean => {
  const lines = linesOf(file)
  const names = lines.filter((line) => IMPORT_LINE.test(line)).map((line) => line.replace(/^@(.*\/)?/, ''))
  const others = lines.filter((line) => !IMPORT_LINE.test(line))
  const isAboutThem = (line: string): boolean => line.startsWith('#') || names.some((name) => line.includes(name))
  return names.length > 0 && others.length <= 3 && others.every(isAboutThem)
})

/** What is left of a link after git checks it out on Windows: a file that holds only the target's name. */
export function linkTargetIn({ text }: SourceFile): string | undefined {
  return text.length < 260 ? /^(?:\.\.?\/|\.?[\w-]+\/)*[\w.-]+\.mdc?$/i.exec(text.trim())?.[0] : undefined
}

export const isBlank = ({ text }: SourceFile): boolean => !/[^\s\u0085]/.test(text)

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

/** Whether `whole` has at least this share of `part`'s lines. It stops as soon as the answer is no. */
export function liesIn(part: SourceFile, whole: SourceFile, share = 1): boolean {
  const [own, theirs] = [lineSetOf(part), lineSetOf(whole)]
  let possible = own.size
  for (const line of own) if (!theirs.has(line) && --possible / own.size < share) return false
  return own.size > 0
}

type Likeness = 'same' | 'near' | undefined

// Every folder of a project compares the files of its top again.
const likenessTo = perContents((a) =>
  perContents((b): Likeness => {
    const share = (least: number): boolean => liesIn(a, b, least) && liesIn(b, a, least)
    if (!hasSubstance(a) || !hasSubstance(b) || !share(NEAR_COPY_SHARE)) return undefined
    return share(1) ? 'same' : 'near'
  }),
)

/** By their sets of lines, so order, indentation and front matter play no part. */
export function likeness(a: SourceFile, b: SourceFile): 'same' | 'near' | undefined {
  return likenessTo(a)(b)
}

/** Equal for two files only if either could take the other's place with nothing lost. */
export const plainTextOf = perContents(({ text }) =>
  text
    .replaceAll('\r\n', '\n')
    .trim()
    .replace(/^# \S+\.md\n+/i, ''),
)

export interface Heading {
  line: number
  from: number
  level: number
  title: string
}

/** A long title ends at a whole word, because half of a credential could not be recognised and masked. */
function titleIn(start: string): string {
  const isCut = start.length === MAX_TITLE_LENGTH && !start.includes('\n')
  const line = isCut ? start.replace(/\S*$/, '…') : start.replace(/\n[^]*/, '')
  return line.replace(/^\uFEFF?#+|`/g, '').trim()
}

export const headingsOf = perContents((file): Heading[] =>
  [...proseOf(file).matchAll(/^\uFEFF?(#{1,6})[ \t]/gm)].map(({ index: from, 1: marks = '' }) => ({
    from,
    line: file.lineAt(from),
    level: marks.length,
    title: titleIn(file.text.slice(from, from + MAX_TITLE_LENGTH)),
  })),
)

/** The first line with these words, or else the file's first. */
export function lineHolding(file: SourceFile | undefined, words: string): number {
  return file?.lineAt(Math.max(0, file.text.indexOf(words))) ?? 1
}
