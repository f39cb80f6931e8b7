// Steps that several readers of transcripts share.
import { isRecord, valueAt } from '../formats/json'
import { decodeXML } from '../text/slow-to-load'
import type { Guidance } from './agent'
import type { Named, Notes, SentPart } from './transcripts'

export const NEW_FORM = 'The transcript has the guidance in a form that Foreword does not know.'

export const asParts = (text: string): SentPart[] => (text === '' ? [] : [{ text }])

/** For an agent whose transcripts hold all of the guidance, as it was sent. */
export const wholePreamble = ({ preamble }: Guidance): SentPart[] => asParts(preamble.value)

/** Notes the guidance that was cut out of a record, or the doubt if none could be. */
export function noteSent(notes: Notes, text: string | undefined): 'unknown' | undefined {
  if (text === undefined) notes.doubt(NEW_FORM)
  else notes.sent(asParts(text))
  return text === undefined ? 'unknown' : undefined
}

export function textAt(value: unknown, ...keys: (string | number)[]): string | undefined {
  const inner = valueAt(value, ...keys)
  return typeof inner === 'string' ? inner : undefined
}

export function recordsAt(value: unknown, ...keys: string[]): Record<string, unknown>[] {
  const inner = valueAt(value, ...keys)
  return Array.isArray(inner) ? inner.filter(isRecord) : []
}

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content: unknown): string[] {
  return typeof content === 'string' ? [content] : recordsAt(content).flatMap((part) => textAt(part, 'text') ?? [])
}

/** What lies between the first `opening` and the last `closing`, so that the text itself may hold either. */
export function between(text: string, opening: string, closing: string): string | undefined {
  const start = text.indexOf(opening)
  const end = text.lastIndexOf(closing)
  return start >= 0 && end >= start + opening.length ? text.slice(start + opening.length, end) : undefined
}

/** The content of each `tag` that is alone on a line. */
export function taggedLines(text: string, tag: string): string[] {
  return [...text.matchAll(new RegExp(`^ *<${tag}>(.*)</${tag}>$`, 'gm'))].map(([, inner = '']) => decodeXML(inner))
}

const QUOTED_PATH = /^(?:[\\/~$]|\.\.?[\\/]|[A-Za-z]:[\\/])(?!.*(?: [-/~.]|[;|&<>]|SKILL\.md.)).*SKILL\.md$/

/** The skills' files that a shell command names. Nothing else of the command is taken. */
export function skillFilesIn(command: string): Named[] {
  if (!command.includes('SKILL.md')) return []
  const paths = (command.match(/'[^']*'|"[^"]*"|[^\s'";|&<>()]+/g) ?? []).flatMap((word) => {
    const bare = word.replace(/^['"]|['"]$/g, '')
    // Quotes may also hold a sentence, or a command for another shell.
    return QUOTED_PATH.test(bare) ? bare : bare.split(/[\s'";|&<>()]+/)
  })
  return [...new Set(paths)].filter((path) => /[\\/]SKILL\.md$/.test(path)).map((path) => ({ path }))
}

/** How a record's `type` is written, for each of some types. */
export const ofTypes = (...types: string[]): string[] => types.map((type) => `"type":"${type}"`)
