// Reads `export const meta = { … }` from the top of a workflow, without running it.
import { perContents } from '../../text/source-file'

// Only this much of a file is searched.
const MAX_LENGTH = 100_000
const OPENING = ['export', 'const', 'meta', '=', '{']
const TOKEN = /\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|(["'`])(?:\\[^]|(?!\1)[^\\])*\1?|[\w$]+|[^]/g
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(\r\n|[^]))/gi
const LETTERS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', '\n': '', '\r\n': '' }

/** The keys whose values are plain text. Undefined if the file does not start that way. */
export const metaOf = perContents(({ text }): Map<string, string> | undefined => {
  const tokens = tokensOf(text.slice(0, MAX_LENGTH))
  if (OPENING.some((word) => tokens.next().value !== word)) return undefined
  const meta = new Map<string, string>()
  let property: string[] = []
  let depth = 0
  for (const token of tokens) {
    if (depth > 0 || (token !== ',' && token !== '}')) {
      property.push(token)
      if ('{[('.includes(token)) depth++
      if ('}])'.includes(token)) depth--
      continue
    }
    const [key = '', colon, literal = '', ...rest] = property
    const value = textOf(literal)
    if (colon === ':' && value !== undefined && rest.length === 0) meta.set(textOf(key) ?? key, value)
    if (token === '}') return meta
    property = []
  }
  return undefined
})

function* tokensOf(text: string): Generator<string, undefined> {
  for (const [token] of text.matchAll(TOKEN)) if (!/^(\s|\/[/*])/.test(token)) yield token
}

function textOf(literal: string): string | undefined {
  if (!/^["'`]/.test(literal) || (literal.startsWith('`') && /(?<!\\)\$\{/.test(literal))) return undefined
  const inner = literal.slice(1, -1).replaceAll('\r\n', '\n')
  return inner.replace(ESCAPE, (_, braced?: string, four?: string, two?: string, letter: string = '') => {
    const hex = braced ?? four ?? two
    return hex ? String.fromCodePoint(parseInt(hex, 16)) : (LETTERS[letter] ?? letter)
  })
}
