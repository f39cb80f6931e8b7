/* eslint-disable no-control-regex -- control characters are what tells text from other bytes */
// Converting a file to UTF-8. An encoding is never guessed: a byte-order mark states it, or the user names it.
import { isUtf8 } from 'node:buffer'
import { InputError } from '../base/input-error'
import { number } from '../text/words'

/** Why a file cannot be converted as it is: its encoding has to be named, or no one encoding reads all of it. */
export class EncodingError extends InputError {
  constructor(
    readonly trouble: 'unmarked' | 'mixed',
    message: string,
  ) {
    super(message)
  }
}

/** The standard name of an encoding that the user has typed. */
export function encodingNamed(typed: string): string {
  try {
    return new TextDecoder(typed).encoding
  } catch {
    throw new InputError(`There is no encoding "${typed}". Try a name such as windows-1252, shift_jis or utf-16le.`)
  }
}

/** A byte-order mark holds, whatever is named. */
export function asUtf8(bytes: Uint8Array, named?: string): Uint8Array {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  if (isUtf8(buffer) && !buffer.includes(0)) throw new InputError('It is saved as UTF-8 already.')
  const stated = statedEncoding(buffer)
  const encoding = stated ?? (named === undefined ? undefined : encodingNamed(named))
  const isWide = encoding?.startsWith('utf-16') ?? false
  const line = stated && isWide ? undefined : lineOfChange(buffer, encoding)
  if (line) throw mixedAt(line)
  if (!encoding) {
    const message = 'It has no byte-order mark to state its encoding, and Foreword does not guess. Name the encoding.'
    throw new EncodingError('unmarked', message)
  }

  const loose = decoded(buffer, encoding, false)
  const stray = isWide ? narrowTextIn(loose, encoding) : -1
  if (stray >= 0) throw mixedAt(lineAt(loose, stray))
  const bad = loose.search(isStrictly(buffer, encoding) ? /\0/ : /[\0\uFFFD]|$/)
  if (bad < 0) return new TextEncoder().encode(loose)
  if (stated) throw mixedAt(lineAt(loose, bad))
  throw new InputError(`Line ${number(lineAt(loose, bad))} is not ${encoding} text. Try another encoding.`)
}

/** What stands in the way of converting it with no encoding named. */
export function encodingTroubleOf(bytes: Uint8Array): EncodingError | undefined {
  try {
    asUtf8(bytes)
  } catch (error) {
    if (error instanceof EncodingError) return error
    if (!(error instanceof InputError)) throw error
  }
  return undefined
}

function mixedAt(line: number): EncodingError {
  const message = `It mixes encodings: line ${number(line)} is not saved like the text before it, so no conversion would keep both.`
  return new EncodingError('mixed', message)
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length

function statedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString('hex', 0, 4)
  if (start === 'fffe0000' || start === '0000feff')
    throw new EncodingError('mixed', 'It is saved as UTF-32, which Foreword cannot convert.')
  if (start.startsWith('efbbbf')) return 'utf-8'
  return { fffe: 'utf-16le', feff: 'utf-16be' }[start.slice(0, 4)]
}

function decoded(bytes: Uint8Array, encoding: string, fatal: boolean): string {
  const decoder = new TextDecoder(encoding, { fatal })
  // Without `stream`, Node 20 decodes Windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: true }) + decoder.decode()
}

function isStrictly(bytes: Uint8Array, encoding: string): boolean {
  try {
    decoded(bytes, encoding, true)
    return true
  } catch {
    return false
  }
}

/** In a file that does not begin as UTF-16, the line at which UTF-16 begins, or at which UTF-8 meets a code page. */
function lineOfChange(bytes: Buffer, encoding?: string): number | undefined {
  const raw = bytes.toString('latin1')
  const nul = raw.indexOf('\0')
  if (nul >= 0) {
    // UTF-16 has a NUL beside its first line feed, if not before.
    const start = raw.slice(0, raw.lastIndexOf('\n', Math.max(0, nul - 2)) + 1)
    const isNarrow = start.length > 1 && !/[\0-\x08]/.test(start) && (!encoding || isUtf8(Buffer.from(start, 'latin1')))
    const startsWithWords = /^[!-~]+ [ -~]{3}/.test(raw)
    return isNarrow || startsWithWords ? lineAt(raw, nul - 1) : undefined
  }
  const lines = raw.split('\n')
  const isValid = (line: string): boolean => isUtf8(Buffer.from(line, 'latin1'))
  // Western text has no pair of letters that looks like UTF-8, so there part of a line is enough.
  const hasUtf8 = (line: string): boolean =>
    (/[\x80-\xff]/.test(line) && isValid(line)) ||
    (encoding === 'windows-1252' && /[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}/.test(line))
  const first = lines.findIndex(hasUtf8)
  return first < 0
    ? undefined
    : Math.max(
        first,
        lines.findIndex((line) => !isValid(line)),
      ) + 1
}

/**
 * Where text that was decoded as UTF-16 holds bytes of UTF-8, or -1. Any two bytes make some character, most often a
 * Chinese one, so the decoder does not object. They show as a run with no NUL whose bytes read as a line of text.
 */
function narrowTextIn(text: string, encoding: string): number {
  for (const { index, 0: run } of text.matchAll(/[^\0-\xff]+/g)) {
    // A byte that is left over at the end decodes as U+FFFD.
    const bytes = Buffer.from(run.replace(/\uFFFD$/, ''), 'utf16le')
    if (encoding === 'utf-16be') bytes.swap16()
    const isText = isUtf8(bytes) && !/[\0-\x08\x0e-\x1f\x7f]/.test(bytes.toString('latin1'))
    const endsLine = bytes.at(-1) === 0x0a && (isText || /[ -~]{6}\r?\n$/.test(bytes.subarray(-8).toString('latin1')))
    const endsFile = isText && index + run.length === text.length && run.length >= 4
    if ((endsLine || endsFile) && !isOneScript(run)) return index
  }
  // A line feed that is read one byte out of step.
  return text.indexOf('\u0a00')
}

/** Kana and the scripts of India happen to have bytes that read as text. */
function isOneScript(run: string): boolean {
  const letters = run.match(/[\u0900-\u0dff\u2500-\u25ff\u3041-\u30ff]/g) ?? []
  // The exception is a bare CRLF.
  return run !== '\u0a0d' && letters.length * 2 > run.length
}
