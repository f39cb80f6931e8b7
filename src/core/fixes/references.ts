// The imports and relative links of a text, which mean something else once it is in another file.
import { slashRelative } from '../disk/paths'
import type { Place } from '../disk/place'

const MAX_IMPORTS = 500
const CODE = /^ {0,3}(?<fence>`{3}|~{3})[^]*?(?:^ {0,3}\k<fence>|(?![^]))|`[^`\n]*`/
const IMPORT = /(?<![^\s*(])@(?<mention>(?:\\ |[^\s`*#]){0,1000}[^\s`*#.,;:!?)\]}])/
const LINK = /(?<=\]\(<?|^ {0,3}\[[^\]^\n]{1,200}\]: <?)(?![a-z][a-z\d+.-]{0,30}:|[#/~<])(?<link>[^\s)>#?]+)/
const REFERENCE = new RegExp([CODE, IMPORT, LINK].map(({ source }) => source).join('|'), 'gim')

type Groups = Partial<Record<'mention' | 'link', string>>

export interface Move {
  place: Place
  /** The file that the text goes to. */
  to: string
  /** The real files whose text will be in that one, so that it must not import them. */
  own: readonly string[]
  /** Whether a path moves along with the text, so that a reference to it stays as it is. */
  movesToo?: (at: string) => boolean
}

/** The file that a mention in `from` names, if there is one. */
function fileNamed({ path, files, machine }: Place, from: string, mention: string): string | undefined {
  const name = mention.replaceAll('\\ ', ' ')
  const at = name.startsWith('~/') ? path.join(machine.home, name.slice(2)) : path.resolve(path.dirname(from), name)
  return files.isFile(at) ? at : undefined
}

/** The real files that a file imports, at any depth. It is among them if they lead back to it. */
export function importedFrom(place: Place, source: string): string[] {
  const imported = new Set<string>()
  const importers = new Set([source])
  for (const importer of importers) {
    for (const match of (place.files.text(importer) ?? '').matchAll(REFERENCE)) {
      const { mention }: Groups = match.groups ?? {}
      const at = mention && fileNamed(place, importer, mention)
      const real = at && place.files.realPath(at)
      if (!real || imported.size >= MAX_IMPORTS) continue
      imported.add(real)
      importers.add(real)
    }
  }
  return [...imported]
}

export const importsItself = (place: Place, source: string): boolean => importedFrom(place, source).includes(source)

/** Each line of a text from the file `from` that must change, with the lines (one or none) that it becomes. */
export function movedLines(text: string, from: string, move: Move): [string, string[]][] {
  return linePairs(text, from, move).filter(([old, now]) => old !== now[0])
}

/** The text with its references leading where they did, and with no import of what will be the same file. */
export function movedText(text: string, from: string, move: Move): string {
  const pairs = linePairs(text, from, move)
  const moved = pairs.flatMap(([, now]) => now).join('\n')
  return pairs[0]?.[1].length === 0 ? moved.replace(/^\n+/, '') : moved
}

function linePairs(text: string, from: string, move: Move): [string, string[]][] {
  const lines = reaimed(text, from, move).split('\n')
  return text.split('\n').map((old, index) => {
    const now = lines[index] ?? old
    const wasOnlyOwnImport = now !== old && now.trim() === `\`${old.trim()}\``
    return [old, wasOnlyOwnImport ? [] : [now]]
  })
}

/** An import of one of `own` is put in backticks, where it is only a name. */
function reaimed(text: string, from: string, { place, to, own, movesToo }: Move): string {
  const { path, files } = place
  const way = slashRelative(path, path.dirname(to), path.dirname(from))
  return text.replace(REFERENCE, (whole, ...rest: unknown[]) => {
    const { mention, link } = rest.at(-1) as Groups
    if (link && movesToo?.(path.resolve(path.dirname(from), link.replaceAll('%20', ' ')))) return whole
    if (link) return way === '' ? whole : path.posix.join(way.replaceAll(' ', '%20'), link)
    const at = mention && fileNamed(place, from, mention)
    if (!at || movesToo?.(at)) return whole
    if (own.includes(files.realPath(at) ?? at)) return `\`${whole}\``
    if (way === '' || mention.startsWith('~/') || path.isAbsolute(mention)) return whole
    const name = slashRelative(path, path.dirname(to), at).replaceAll(' ', '\\ ')
    return `@${/^([a-z]|\.\.\/)/i.test(name) ? '' : './'}${name}`
  })
}
