import { decodeHtmlEntities } from '../text/slow-to-load'
// The pieces of CommonMark 0.31 that both blocks and inline text are made of. Lines end in `\n` here.

export interface Span {
  from: number
  to: number
}

/** From its `[` to the end of its title, or of its destination. */
export interface Definition extends Span {
  /** As written, without the brackets. */
  label: string
  /** With escapes and character references decoded. */
  destination: string
}

/** The text of a paragraph or heading, with spaces in place of quote marks so that offsets hold. */
export interface Passage {
  text: string
  offset: number
}

const ATTRIBUTE = /[ \t\n]+[A-Za-z_:][\w.:-]*(?:[ \t\n]*=[ \t\n]*(?:[^ \t\n"'=<>`]+|'[^']*'|"[^"]*"))?/.source
export const TAG = `<[A-Za-z][A-Za-z\\d-]*(?:${ATTRIBUTE})*[ \\t\\n]*/?>|</[A-Za-z][A-Za-z\\d-]*[ \\t\\n]*>`
export const ESCAPE = /\\[!-/:-@[-`{-~]/y
export const REFERENCE = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/y

/** HTML that runs to a fixed closer, as a block or inline. */
export const ENCLOSED_HTML = [
  { opener: /<!--/y, closer: '-->' },
  { opener: /<\?/y, closer: '?>' },
  { opener: /<!\[CDATA\[/y, closer: ']]>' },
  { opener: /<![A-Za-z]/y, closer: '>' },
]

const LABEL = /\[(?:[^\\[\]]|\\[^]){0,999}\]/y
const TITLE = /"(?:[^\\"]|\\[^])*"|'(?:[^\\']|\\[^])*'|\((?:[^\\()]|\\[^])*\)/y
const POINTED_DESTINATION = /<(?:[^\\<>\n]|\\[^\n])*>/y
const SPACE = /[ \t\n]*/y
const REST_OF_LINE = /[ \t]*(?:\n|$)/y
const ENCODED = new RegExp(`${ESCAPE.source}|${REFERENCE.source}`, 'g')
const MAX_OPEN_PARENTHESES = 32

/** Where a sticky pattern ends if it matches at `at`. */
export function endOf(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : undefined
}

function skipSpace(text: string, at: number): number {
  return endOf(SPACE, text, at) ?? at
}

/** Equal for labels that differ only in letter case and runs of white space. */
export function labelKey(label: string): string {
  const words = label.split(/[ \t\r\n]+/).filter(Boolean)
  return words.join(' ').toLowerCase().toUpperCase()
}

export function labelEnd(text: string, at: number): number | undefined {
  return endOf(LABEL, text, at)
}

/** The end of the `(destination "title")` that makes a link of the brackets before it. */
export function linkTargetEnd(text: string, at: number): number | undefined {
  if (text[at] !== '(') return undefined
  const destination = destinationEnd(text, skipSpace(text, at + 1))
  if (destination === undefined) return undefined
  const close = skipSpace(text, titleEnd(text, destination) ?? destination)
  return text[close] === ')' ? close + 1 : undefined
}

/** Takes the link definitions off the start of a paragraph. */
export function splitDefinitions({ text, offset }: Passage): { definitions: Definition[]; rest: Passage } {
  const definitions: Definition[] = []
  let at = 0
  for (let found; (found = definitionAt(text, at)); at = skipSpace(text, found.to)) {
    definitions.push({ ...found, from: offset + found.from, to: offset + found.to })
  }
  return { definitions, rest: { text: text.slice(at), offset: offset + at } }
}

function definitionAt(text: string, from: number): Definition | undefined {
  const colon = labelEnd(text, from)
  if (colon === undefined || text[colon] !== ':') return undefined
  const label = text.slice(from + 1, colon - 1)
  const start = skipSpace(text, colon + 1)
  const end = destinationEnd(text, start)
  if (end === undefined || end === start || labelKey(label) === '') return undefined

  const to = [titleEnd(text, end), end].find((at) => at !== undefined && endOf(REST_OF_LINE, text, at) !== undefined)
  if (to === undefined) return undefined
  const written = text[start] === '<' ? text.slice(start + 1, end - 1) : text.slice(start, end)
  const destination = written.replace(ENCODED, (code) => (code[0] === '&' ? decodeHtmlEntities(code) : code.slice(1)))
  return { from, to, label, destination }
}

function titleEnd(text: string, afterDestination: number): number | undefined {
  const start = skipSpace(text, afterDestination)
  return start > afterDestination ? endOf(TITLE, text, start) : undefined
}

/** U+007F counts as ordinary text, as it does in pulldown-cmark, though the specification bars it. */
function destinationEnd(text: string, start: number): number | undefined {
  if (text[start] === '<') return endOf(POINTED_DESTINATION, text, start)
  let open = 0
  let at = start
  for (; text.charCodeAt(at) > 0x20 && (text[at] !== ')' || open > 0); at++) {
    if (text[at] === '\\' && endOf(ESCAPE, text, at)) at++
    else if (text[at] === ')') open--
    else if (text[at] === '(' && ++open > MAX_OPEN_PARENTHESES) return undefined
  }
  return open === 0 ? at : undefined
}
