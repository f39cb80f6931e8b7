// VS Code's forgiving YAML: nothing is an error, and every plain value is text.
import { perContents } from '../../text/source-file'

export const MAX_HEADER_LENGTH = 64 * 1024

/** `null` stands for a map, or anything else that is neither text nor a list. */
type Value = string | string[] | null

export interface Header {
  fields: ReadonlyMap<string, Value>
  /** Where the text after it starts. 0 if there is no front matter. */
  bodyAt: number
}

const KEY = /^( *)["']?([\w.-]+)["']?[ \t]*:(?:[ \t]+|$)(.*)/s
const QUOTED = /^"((?:[^"\\]|\\.)*)|^'((?:[^']|'')*)/s
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '"': '"', '\\': '\\', '/': '/' }

export const headerOf = perContents(({ text }): Header => {
  const fields = new Map<string, Value>()
  const start = /^---[ \t]*\r?\n/.exec(text)?.[0].length
  if (start === undefined) return { fields, bodyAt: 0 }
  const end = /(?<=^|\n)---[ \t]*(\r?\n|$)/.exec(text.slice(start))
  const header = text.slice(start, start + Math.min(end?.index ?? Infinity, MAX_HEADER_LENGTH))

  const entries: { key: string; indent: number; lines: string[] }[] = []
  for (const line of header.replace(/\r?\n$/, '').split(/\r?\n/)) {
    const [, { length: indent } = '', key, rest = ''] = KEY.exec(line) ?? []
    if (key !== undefined && indent <= (entries[0]?.indent ?? indent)) entries.push({ key, indent, lines: [rest] })
    else if (/^(\s|- |$)/.test(line)) entries.at(-1)?.lines.push(line)
  }
  for (const { key, lines } of entries) if (!fields.has(key)) fields.set(key, valueOf(lines))
  return { fields, bodyAt: end ? start + end.index + end[0].length : text.length }
})

export function textAt({ fields }: Header, key: string): string | undefined {
  const value = fields.get(key)
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** `first` is the rest of the key's own line. */
function valueOf([first = '', ...below]: string[]): Value {
  if (/^[|>][+-]?\s*(#.*)?$/.test(first)) return blockOf(first, below)
  const lines = [first, ...below].map((line) => line.trim()).filter((line) => !line.startsWith('#'))
  const text = lines.join('\n').trim()
  if (first === '' || first.startsWith('#')) {
    if (/^-\s/.test(text)) return lines.flatMap((line) => (/^-\s/.test(line) ? scalarOf(line.slice(1).trim()) : []))
    if (KEY.test(text)) return null
  }
  if (text.startsWith('[')) return itemsOf(text)
  return text.startsWith('{') ? null : scalarOf(text)
}

function itemsOf(text: string): string[] {
  const tokens: string[] = text.slice(1).match(/"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,\]][^,\]\n]*|\]/g) ?? []
  const items = tokens.includes(']') ? tokens.slice(0, tokens.indexOf(']')) : tokens
  return items.filter((item) => !item.startsWith('#')).map(scalarOf)
}

/** Whatever follows a closing quote is lost. */
function scalarOf(text: string): string {
  const [, double, single] = QUOTED.exec(text) ?? []
  if (single !== undefined) return folded(single).replaceAll("''", "'")
  if (double === undefined) return folded(text.replace(/[ \t]#.*/g, '')).trim()
  return folded(double).replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (whole, hex?: string, letter?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[letter ?? ''] ?? whole),
  )
}

const folded = (text: string): string => text.replace(/\n+/g, (ends) => ends.slice(1) || ' ')

function blockOf(mark: string, lines: readonly string[]): string {
  const indent = lines.find((line) => line.trim() !== '')?.search(/\S/) ?? 0
  const own = lines.map((line) => line.slice(indent))
  const length = own.findLastIndex((line) => line.trim() !== '') + 1
  const literal = own.slice(0, length).join('\n')
  // Lines that are indented further keep their line ends.
  const text = mark.startsWith('|')
    ? literal
    : literal.replace(/^(\S.*)\n(\n*)(?=\S)/gm, (_, line: string, blank: string) => line + (blank || ' '))
  if (length === 0 || mark[1] === '-') return text
  return text + '\n'.repeat(mark[1] === '+' ? own.length - length + 1 : 1)
}
