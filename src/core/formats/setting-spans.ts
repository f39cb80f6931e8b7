// Where the values and comments of a settings file lie in its text. The text must parse.
import { parseTree, visit, type Node } from 'jsonc-parser'

export interface Span {
  from: number
  to: number
  /** The keys that lead to a value. A comment has none. */
  keys?: string[]
}

/** Asked of each key, with the text of its value. A table's heading gives `{`. Only JSON gives the parent's key, and asks of the texts in a list, with no key. */
export type Wanted = (key: string, value: string, parent?: string) => boolean

/** The wanted values, each whole, and the comments outside them, in order. */
export function spansIn(text: string, format: 'json' | 'toml', isWanted: Wanted): Span[] {
  const spans = (format === 'json' ? jsonSpans : tomlSpans)(text, isWanted).sort((a, b) => a.from - b.from)
  let end = 0
  return spans.filter(({ from, to }) => {
    if (from < end) return false
    end = to
    return true
  })
}

export function commentsIn(text: string, format: 'json' | 'toml'): string[] {
  return spansIn(text, format, () => false).map(({ from, to }) => text.slice(from, to).trimEnd())
}

function jsonSpans(text: string, isWanted: Wanted): Span[] {
  const spans: Span[] = []
  function walk(node: Node, above: string[]): void {
    const [key, value] = node.children ?? []
    const item = { from: node.offset, to: node.offset + node.length, keys: above }
    const isListed = node.type === 'string' && node.parent?.type === 'array'
    if (isListed && isWanted('', text.slice(item.from, item.to))) spans.push(item)
    if (node.type !== 'property' || !key || !value) return node.children?.forEach((child) => walk(child, above))
    const keys = [...above, String(key.value)]
    const [from, to] = [value.offset, value.offset + value.length]
    if (isWanted(String(key.value), text.slice(from, to), above.at(-1))) spans.push({ from, to, keys })
    else walk(value, keys)
  }
  const top = parseTree(text, [], { allowTrailingComma: true })
  if (top) walk(top, [])
  visit(text, { onComment: (from, length) => void spans.push({ from, to: from + length }) })
  return spans
}

// Neither TOML library says where a value lies.
const TOML_TOKEN = /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*|[\w-]+|\n|\S/g

interface Token extends Span {
  text: string
}

/** A table's heading, or a key with its value. */
interface Statement extends Span {
  tokens: Token[]
  isHeading: boolean
  /** The keys that lead to it, with the index of a table in a list of tables. */
  place: (string | number)[]
}

export function tomlStatements(text: string): Statement[] {
  const lines: Token[][] = [[]]
  let depth = 0
  for (const { 0: token, index } of text.matchAll(TOML_TOKEN)) {
    if (token.startsWith('#')) continue
    if (token === '[' || token === '{') depth++
    if (token === ']' || token === '}') depth--
    if (token !== '\n') lines.at(-1)?.push({ from: index, to: index + token.length, text: token })
    else if (depth === 0) lines.push([])
  }

  const counts = new Map<string, number>()
  let table: Statement['place'] = []
  return lines.flatMap((tokens) => {
    const [first, last] = [tokens[0], tokens.at(-1)]
    if (!first || !last) return []
    const isHeading = first.text === '['
    if (isHeading) table = namesIn(tokens)
    if (isHeading && tokens[1]?.text === '[') {
      const index = counts.get(table.join()) ?? 0
      counts.set(table.join(), index + 1)
      table = [...table, index]
    }
    const place = isHeading ? table : [...table, ...namesIn(tokens.slice(0, equalsIn(tokens)))]
    return { from: first.from, to: last.to, tokens, isHeading, place }
  })
}

const equalsIn = (tokens: readonly Token[]): number => tokens.findIndex(({ text }) => text === '=')

function tomlSpans(text: string, isWanted: Wanted): Span[] {
  const spans: Span[] = [...text.matchAll(TOML_TOKEN)]
    .filter(([token]) => token.startsWith('#'))
    .map(({ 0: token, index }) => ({ from: index, to: index + token.length }))
  for (const { tokens, isHeading, place, to } of tomlStatements(text)) {
    const first = tokens[equalsIn(tokens) + 1]
    if (isHeading || !first) continue
    const keys = place.filter((key) => typeof key === 'string')
    // A table on one line is taken whole if any of its keys is wanted.
    const holdsWanted = tokens.some((token, at) => {
      const next = tokens[at + 1]?.text
      return next === '=' && isWanted(nameOf(token), tokens[at + 2]?.text ?? '')
    })
    const isInWanted = keys.slice(0, -1).some((key) => isWanted(key, '{'))
    if (holdsWanted || isInWanted) spans.push({ from: first.from, to, keys })
  }
  return spans
}

const nameOf = ({ text }: Token): string => text.replace(/^["']|["']$/g, '')
const namesIn = (tokens: readonly Token[]): string[] => tokens.filter(({ text }) => !/^[[\].]$/.test(text)).map(nameOf)
