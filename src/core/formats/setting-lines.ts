// Edits to a settings file for which the libraries would drop or move the user's comments. The text must parse.
import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser'
import { tomlStatements, type Span } from './setting-spans'

export type Keys = (string | number)[]

const endOf = (node: Node): number => node.offset + node.length
const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf('\n') + 1
const restOfLine = (text: string, at: number): string => text.slice(at).split('\n', 1)[0] ?? ''

function jsonNodeAt(text: string, keys: Keys): Node | undefined {
  const top = parseTree(text, [], { allowTrailingComma: true })
  return top && findNodeAtLocation(top, keys)
}

/** A line on which nothing is left goes too. */
function cut(text: string, { from, to }: Span): string {
  const [start, rest] = [lineStart(text, from), restOfLine(text, to)]
  const isFirst = text.slice(start, from).trim() === ''
  if (isFirst && rest.trim() === '') return text.slice(0, start) + text.slice(to + rest.length + 1)
  const opensLine = isFirst || /[[{]/.test(text.charAt(from - 1))
  const before = text.slice(0, from)
  return opensLine ? before + text.slice(to).replace(/^[ \t]+/, '') : before.trimEnd() + text.slice(to)
}

function commaAfter(text: string, node: Node | undefined): Span | undefined {
  if (!node) return undefined
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  const from = scanner.getTokenOffset()
  return text[from] === ',' ? { from, to: from + 1 } : undefined
}

/** Takes out a property or an item, with its comma. */
export function withoutJsonValue(text: string, keys: Keys): string {
  const value = jsonNodeAt(text, keys)
  const item = value?.parent?.type === 'property' ? value.parent : value
  if (!item?.parent) return text
  const { children: siblings = [], offset } = item.parent
  const close = endOf(item.parent) - 1
  const round = text.slice(offset + 1, item.offset) + text.slice(endOf(item), close)
  if (/^[\s,]*$/.test(round)) return text.slice(0, offset + 1) + text.slice(close)
  const comma = commaAfter(text, item) ?? commaAfter(text, siblings[siblings.indexOf(item) - 1]) ?? []
  const spans = [{ from: item.offset, to: endOf(item) }, comma].flat()
  return spans.sort((a, b) => b.from - a.from).reduce(cut, text)
}

/** Adds a value on the line below the last one, if a comment follows that. A last key of -1 appends to a list. */
export function withJsonValueBelowComment(text: string, keys: Keys, value: unknown): string | undefined {
  const depth = keys.findIndex((_, at) => !jsonNodeAt(text, keys.slice(0, at + 1)))
  const last = depth < 0 ? undefined : jsonNodeAt(text, keys.slice(0, depth))?.children?.at(-1)
  const found = last && /^(,?)(\s*(?:\/\/.*|\/\*.*\*\/\s*))$/.exec(restOfLine(text, endOf(last)))
  if (!found) return undefined

  const [rest, comma, comment] = found
  const [key, ...inner] = keys.slice(depth)
  const nested = inner.reduceRight((held, name) => ({ [name]: held }), value)
  const item = `${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${JSON.stringify(nested)}`
  const indent = /^\s*/.exec(text.slice(lineStart(text, last.offset), last.offset))?.[0] ?? ''
  return `${text.slice(0, endOf(last))},${comment}\n${indent}${item}${comma}${text.slice(endOf(last) + rest.length)}`
}

/** Takes out the headings and keys at or under `keys`. A value inside a list or table on one line stays. */
export function withoutTomlValue(text: string, keys: Keys): string {
  const doomed = tomlStatements(text).filter(({ place }) => keys.every((key, at) => key === place[at]))
  return doomed.reduceRight((left, statement) => {
    const rest = cut(left, statement)
    // The blank line above a table goes with it.
    const { from, isHeading } = statement
    const isGap = isHeading && rest.slice(0, from).endsWith('\n\n') && restOfLine(rest, from) === ''
    return isGap ? rest.slice(0, from - 1) + rest.slice(from) : rest
  }, text)
}
