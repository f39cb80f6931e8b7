/* eslint-disable no-control-regex -- control characters are what tells text from other bytes */
// Fixes that need nothing but the text of one file.
import { InputError } from '../base/input-error'

/** UTF-16 says so itself. Any other text that is not UTF-8 is taken for Windows-1252, unless some of it is UTF-8. */
export function asUtf8(bytes: Uint8Array): Uint8Array {
  const [first, second] = bytes
  const isWide = bytes.includes(0)
  const encoding = !isWide ? 'windows-1252' : first === 0xfe || first === 0 ? 'utf-16be' : 'utf-16le'
  const isMixed = !isWide && /[^\0-\x7f\uFFFD]/.test(new TextDecoder().decode(bytes))
  // Without `stream`, Node 20 decodes Windows-1252 as Latin-1.
  const text = new TextDecoder(encoding).decode(bytes, { stream: true })
  const hasMark = first === 0xff || second === 0xff
  const isText =
    !/[\0-\x08\uFFFD]/.test(text) && (!isWide || (bytes.length % 2 === 0 && (hasMark || text.includes('\n'))))
  // Another code page would give whole words of accented letters.
  if (isMixed || !isText || (!isWide && /[\xc0-\xff]{4}/.test(text))) {
    throw new InputError('Its encoding cannot be told for sure. Save it as UTF-8 from the editor that made it.')
  }
  return new TextEncoder().encode(text)
}

/** Puts backticks round every use of a mention outside code. Punctuation after it stays outside. */
export function withBackticks(text: string, prose: string, mention: string): string {
  const bare = mention.replace(/[.,;:!?)\]}]+$/, '')
  const parts: string[] = []
  let done = 0
  for (let at = prose.indexOf(mention); at >= 0 && mention !== ''; at = prose.indexOf(mention, at + mention.length)) {
    const standsAlone = /^\s?$/.test(text.charAt(at - 1)) && /^\s?$/.test(text.charAt(at + mention.length))
    if (!standsAlone) continue
    parts.push(text.slice(done, at), `\`${bare}\``)
    done = at + bare.length
  }
  return parts.join('') + text.slice(done)
}
