// The two comments round a shared section. All text here is as the editor has it: line feeds, and no byte-order mark.
import { groupBy } from '../base/group-by'
import { MAX_SCANNED_LENGTH, proseOf } from '../findings/texts'
import { sha256 } from '../text/slow-to-load'
import { SourceFile } from '../text/source-file'
import { code, number } from '../text/words'

export const MENTIONS_MARKER = /foreword\s?:\s?(?:begin|end)/i
const LIKE_MARKER = /<!-{0,3}\s{0,9}foreword\s?:\s?(?:begin|end)\b[ \t]*([\p{L}\p{M}\p{N}._-]*)/iu
const MARKER = /^ {0,3}<!--\s*foreword:(?:begin\s+(\S+)\s+([\da-f]{8})|end\s+(\S+?))\s*-->\s*$/i
const QUOTED = /^(?: {4}|\t| {0,3}>)/
const MAX_MARKER_LENGTH = 200
const LONE_RETURNS = 'lines that end in a carriage return alone, and must be saved with LF or CRLF'

/** Whether a line is a sound marker, and nothing else. */
export const isMarker = (line: string): boolean => line.length <= MAX_MARKER_LENGTH && MARKER.test(line)

interface Marker {
  name: string
  /** From 0. */
  line: number
  kind: 'begin' | 'end' | 'damaged'
  hash: string
}

/** All the markers of one name in a file. */
export interface Marked {
  name: string
  /** The lines of the first and the last, from 0. */
  first: number
  last: number
  /** The lines that hold a sound marker and nothing else. */
  markerLines: number[]
  hash: string
  text: string
  /** What is wrong with them. Where the section begins and ends is then not known. */
  fault?: string
}

export const asFile = (text: string): SourceFile => new SourceFile('', '', '', new TextEncoder().encode(text))

/** Names are the same in any letter case, as they are on most disks. */
export const keyOf = (name: string): string => name.normalize().toLowerCase()

/** Without blank lines at either end, which formatters put next to a comment, and with a last line end. */
export function tidied(text: string): string {
  const start = text.search(/\S/)
  if (start < 0) return ''
  const end = text.indexOf('\n', text.trimEnd().length)
  return `${text.slice(text.lastIndexOf('\n', start) + 1, end < 0 ? undefined : end)}\n`
}

export const hashOf = (text: string): string => sha256(text).slice(0, 8)

/** `hash` is of the library's text that `text` began as. */
export function between(name: string, hash: string, text: string): string {
  return `<!-- foreword:begin ${name} ${hash} -->\n${text}<!-- foreword:end ${name} -->\n`
}

/** A marker in code or in a quotation is an example, and does not count. */
function markersIn(text: string, lines: readonly string[]): Marker[] {
  const prose = proseOf(asFile(text)).split('\n')
  return lines.flatMap((written, line): Marker | [] => {
    const isScanned = line < prose.length - 1 || text.length <= MAX_SCANNED_LENGTH
    const like = LIKE_MARKER.exec(isScanned ? (prose[line] ?? '') : written)
    if (!like || QUOTED.test(written)) return []
    const [, begun, hash = '', ended] = (isScanned && written.length <= MAX_MARKER_LENGTH && MARKER.exec(written)) || []
    const name = begun ?? ended ?? (like[1]?.replace(/-+$/, '').slice(0, 40) || '?')
    return { name, line, kind: begun ? 'begin' : ended ? 'end' : 'damaged', hash: hash.toLowerCase() }
  })
}

export function markedIn(text: string): Marked[] {
  if (!MENTIONS_MARKER.test(text)) return []
  const lines = text.split('\n')
  const groups = [...groupBy(markersIn(text, lines), ({ name }) => keyOf(name)).values()]
  const all = groups.map((markers): Marked => {
    const [{ name, line: first, hash }] = markers
    const markerLines = markers.flatMap(({ kind, line }) => (kind === 'damaged' ? [] : line))
    const fault =
      text.length > MAX_SCANNED_LENGTH
        ? `The file has more than ${number(MAX_SCANNED_LENGTH)} characters, too many to keep a section in.`
        : lines[first]?.trimEnd().includes('\r')
          ? `The file has ${LONE_RETURNS}.`
          : faultOf(markers)
    return { name, first, last: markers.at(-1)?.line ?? first, markerLines, hash, text: '', fault }
  })
  let outer: Marked | undefined
  for (const each of all) {
    if (outer && each.first < outer.last) {
      const fault = `A marker of ${code(each.name)} on line ${each.first + 1} lies inside ${code(outer.name)}. Move it out.`
      outer.fault ??= fault
      each.fault ??= fault
    }
    if (!outer || each.last > outer.last) outer = each
  }
  return all.map((each) =>
    each.fault ? { ...each, hash: '' } : { ...each, text: tidied(lines.slice(each.first + 1, each.last).join('\n')) },
  )
}

function faultOf(markers: [Marker, ...Marker[]]): string | undefined {
  const [first, second, third] = markers
  const name = code(first.name)
  const damaged = markers.find(({ kind }) => kind === 'damaged')
  if (damaged)
    return `The marker on line ${damaged.line + 1} is damaged. It must be alone on its line, and read \`<!-- foreword:begin NAME HASH -->\` or \`<!-- foreword:end NAME -->\`.`
  if (first.kind === 'end') return `${name} ends on line ${first.line + 1}, but no marker before that begins it.`
  if (!second) return `${name} begins on line ${first.line + 1}, but no marker outside a code fence ends it.`
  const extra = second.kind === 'begin' ? second : third
  return (
    extra &&
    `${name} is marked more than once, on lines ${first.line + 1} and ${extra.line + 1}. Keep one pair of markers.`
  )
}

export function markedAs(text: string, name: string): Marked | undefined {
  return markedIn(text).find((each) => keyOf(each.name) === keyOf(name))
}

/** Why a text cannot stand between markers, to follow its name in a sentence. */
export function whyUnfit(text: string): string | undefined {
  if (text.length > MAX_SCANNED_LENGTH / 2) return `has more than ${number(MAX_SCANNED_LENGTH / 2)} characters`
  if (text.includes('\r')) return `has ${LONE_RETURNS}`
  const [inner] = markedIn(text)
  if (inner) return 'holds a marker of a shared section, and sections cannot lie inside each other'
  if (markedIn(between('trial', hashOf(''), text))[0]?.fault) return 'has a code fence that is never closed'
  const prose = proseOf(asFile(text))
  return /^<{7} /m.test(prose) && /^>{7} /m.test(prose) ? 'holds the markers of a git conflict' : undefined
}

/** The file with another text between the markers. The blank lines next to them stay. */
export function withText(file: string, { name, first, last }: Marked, hash: string, text: string): string {
  const lines = file.split(/(?<=\n)/)
  const old = lines.slice(first + 1, last)
  const padding = (line?: string): string => (old.length > 1 && line?.trim() === '' ? '\n' : '')
  const block = between(name, hash, padding(old[0]) + text + padding(old.at(-1)))
  return lines.slice(0, first).join('') + block + lines.slice(last + 1).join('')
}

/** The file without the section, and without the blank line that set it off. */
export function withoutSection(file: string, { first, last }: Marked): string {
  const lines = file.split(/(?<=\n)/)
  const [before, after] = [lines.slice(0, first), lines.slice(last + 1)]
  if (before.at(-1) === '\n' && (after[0] ?? '\n') === '\n') before.pop()
  else if (before.length === 0 && after[0] === '\n') after.shift()
  return before.join('') + after.join('')
}

export function withoutMarkers(file: string, { markerLines }: Marked): string {
  const gone = new Set(markerLines)
  return file
    .split(/(?<=\n)/)
    .filter((_, line) => !gone.has(line))
    .join('')
}
