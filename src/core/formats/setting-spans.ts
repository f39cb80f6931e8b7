// Where the values and comments of a settings file lie in its text. The text must parse.
import { parseTree, visit, type Node } from 'jsonc-parser'

export interface Span {
  from: number
  to: number
  /** The keys that lead to a value. A comment has none. */
  keys?: string[]
}

/** Asked of each key, with the text of its value. A table's heading gives `{`. Only JSON gives the parent's key. */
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

function jsonSpans(text: string, isWanted: Wanted): Span[] {
  const spans: Span[] = []
  function walk(node: Node, above: string[]): void {
    const [key, value] = node.children ?? []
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

function tomlSpans(text: string, isWanted: Wanted): Span[] {
  const spans: Span[] = []
  const statements: Token[][] = [[]]
  let depth = 0
  for (const { 0: token, index } of text.matchAll(TOML_TOKEN)) {
    const span = { from: index, to: index + token.length }
    if (token === '[' || token === '{') depth++
    if (token === ']' || token === '}') depth--
    if (token.startsWith('#')) spans.push(span)
    else if (token !== '\n') statements.at(-1)?.push({ ...span, text: token })
    else if (depth === 0) statements.push([])
  }

  let table: string[] = []
  for (const tokens of statements) {
    if (tokens[0]?.text === '[') table = namesIn(tokens)
    const equals = tokens.findIndex((token) => token.text === '=')
    const [first, last] = [tokens[equals + 1], tokens.at(-1)]
    if (equals < 0 || !first || !last) continue
    const keys = [...table, ...namesIn(tokens.slice(0, equals))]
    // A table on one line is taken whole if any of its keys is wanted.
    const holdsWanted = tokens.some((token, at) => {
      const next = tokens[at + 1]?.text
      return next === '=' && isWanted(nameOf(token), tokens[at + 2]?.text ?? '')
    })
    const isInWanted = keys.slice(0, -1).some((key) => isWanted(key, '{'))
    if (holdsWanted || isInWanted) spans.push({ from: first.from, to: last.to, keys })
  }
  return spans
}

const nameOf = ({ text }: Token): string => text.replace(/^["']|["']$/g, '')
const namesIn = (tokens: readonly Token[]): string[] => tokens.filter(({ text }) => !/^[[\].]$/.test(text)).map(nameOf)
