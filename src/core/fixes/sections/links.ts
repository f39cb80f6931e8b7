// Keeps links leading where they did when their text, or the heading that they lead to, changes files.
import type { Place } from '../../disk/place'
import { ABSOLUTE, ADDRESS, decoded } from '../../formats/addresses'
import { addressOf } from '../../findings/sections/pages'
import { markdownOf } from '../../findings/sections/sections'
import { perContents, type SourceFile } from '../../text/source-file'

const DEFINITION = /^ {0,3}\[([^\]\n]{1,200})\]:.*(?:\r?\n[ \t]+\S.*)*/gm
const MORE_OF_FOOTNOTE = /(?:(?:\r?\n[ \t]*)+(?<=\n(?: {4}|\t)[ \t]*)\S.*)*/y
const LABEL = /\[([^[\]\n]{1,200})\](?!\()(?!(?<=^ {0,3}\[[^[\]\n]+\]):)/gm
const HTML_ANCHOR = /<[a-z][^<>]{0,200}?\s(?:id|name)=["']([^"'\n]{1,200})["']/gi

export interface Range {
  from: number
  to: number
}

/** By their old names, where the anchors of one file will be. */
export interface Anchors {
  /** The real path of that file. */
  of: string
  homes: Map<string, { path: string; name: string }>
}

/** The names by which links lead to the headings of one page, as GitHub makes them. */
export function anchorNames(titles: readonly string[]): string[] {
  const seen = new Map<string, number>()
  return titles.map((title) => {
    const words = title.slice(0, 1000).replace(/\]\([^)]*\)|<\/?[a-z][^>]*>(?![^`]*`)/g, '')
    const name = words
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-')
    const earlier = seen.get(name) ?? 0
    seen.set(name, earlier + 1)
    return earlier === 0 ? name : `${name}-${earlier}`
  })
}

/** Those that are written in HTML. */
export function htmlAnchorsOf(file: SourceFile): { name: string; from: number }[] {
  return [...markdownOf(file).matchAll(HTML_ANCHOR)].map(({ index: from, 1: name = '' }) => ({ name, from }))
}

/** A range of a file's text, as it must read in the file `target`. */
export function relinked(place: Place, file: SourceFile, range: Range, target: string, anchors: Anchors): string {
  let text = ''
  let done = range.from
  for (const { index, 0: found } of markdownOf(file).slice(range.from, range.to).matchAll(ADDRESS)) {
    const from = range.from + index
    const address = file.text.slice(from, from + found.length)
    text += file.text.slice(done, from) + reaimed(place, address, file.realPath, target, anchors)
    done = from + found.length
  }
  return text + file.text.slice(done, range.to)
}

function reaimed(place: Place, address: string, origin: string, target: string, { of, homes }: Anchors): string {
  const { path, files } = place
  if (ABSOLUTE.test(address)) return address
  const [, name = '', query = '', anchor] = /^([^#?]*)([^#]*)(?:#([^]*))?$/.exec(address) ?? []
  const named = name === '' ? origin : path.resolve(path.dirname(origin), decoded(name))
  const wanted = decoded(anchor ?? '')
  const isIntoMoved = anchor !== undefined && (named === of || files.realPath(named) === of)
  const home = isIntoMoved ? (homes.get(wanted) ?? homes.get(wanted.toLowerCase())) : undefined
  const hasMoved = home !== undefined && (home.path !== of || home.name !== wanted.toLowerCase())
  if (hasMoved || (name === '' && anchor && origin !== target)) {
    const at = home?.path ?? origin
    return `${at === target ? '' : addressOf(place, target, at)}#${hasMoved ? home.name : anchor}`
  }
  if (name === '' || path.dirname(origin) === path.dirname(target)) return address
  const moved = (addressOf(place, target, named) || '.') + (name.endsWith('/') ? '/' : '')
  return `${moved}${query}${anchor === undefined ? '' : `#${anchor}`}`
}

const labelKey = (label: string): string => label.trim().replace(/\s+/g, ' ').toLowerCase()

/** By label, the lines such as `[label]: address` and `[^note]: text`. The first of a label counts. */
export const definitionsOf = perContents((file) => {
  const definitions = new Map<string, Range>()
  for (const { index: from, 0: whole, 1: label = '' } of file.text.matchAll(DEFINITION)) {
    const isInCode = markdownOf(file)[from + whole.indexOf('[')] !== '['
    if (isInCode || definitions.has(labelKey(label))) continue
    MORE_OF_FOOTNOTE.lastIndex = from + whole.length
    const more = label.startsWith('^') ? (MORE_OF_FOOTNOTE.exec(file.text)?.[0] ?? '') : ''
    definitions.set(labelKey(label), { from, to: from + (whole + more).trimEnd().length })
  }
  return definitions
})

/** By label, the definitions that these ranges use, and those that a footnote among them uses. */
export function definitionsUsedIn(file: SourceFile, ranges: readonly Range[]): Map<string, Range> {
  const used = new Map<string, Range>()
  const waiting = [...ranges]
  for (const { from, to } of waiting) {
    for (const { index, 0: whole } of markdownOf(file).slice(from, to).matchAll(LABEL)) {
      const key = labelKey(file.text.slice(from + index + 1, from + index + whole.length - 1))
      const definition = definitionsOf(file).get(key)
      if (!definition || used.has(key)) continue
      used.set(key, definition)
      waiting.push(definition)
    }
  }
  return used
}
