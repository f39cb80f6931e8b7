import { decodeUtf8, type SourceFile } from './source-file'
import { Text, type Edit } from './text'

export interface Decoding {
  /** Go gives one U+FFFD for each byte of a bad sequence; nearly everything else gives one for the sequence. */
  replacement?: 'per-sequence' | 'per-byte'
  /** Cut after this many bytes, before decoding, even inside a character. */
  maxBytes?: number
}

/** A file's text as an agent decodes it. A byte-order mark stays. */
export function textOf(file: SourceFile, { replacement = 'per-sequence', maxBytes = Infinity }: Decoding = {}): Text {
  const whole = new Text(file.text ? [{ kind: 'verbatim', text: file.text, file, from: 0, to: file.text.length }] : [])
  const isCut = file.bytes.length > maxBytes
  if (file.isUtf8 && !isCut) return whole

  const bytes = file.bytes.subarray(0, maxBytes)
  const kept = isCut ? decodeUtf8(bytes) : file.text
  function* edits(): Iterable<Edit> {
    let end = kept.length
    for (const { from, byteCount } of badSequences(kept, bytes)) {
      // A cut inside a character leaves a bad sequence where the file has a whole one, perhaps of two units.
      const to = from + ((file.text.codePointAt(from) ?? 0) > 0xffff ? 2 : 1)
      end = Math.max(end, to)
      yield { from, to, cause: 'encoding', insert: '\uFFFD'.repeat(replacement === 'per-byte' ? byteCount : 1) }
    }
    yield { from: end, to: file.text.length, cause: 'limit' }
  }
  return whole.edit(edits())
}

/** Removes one leading byte-order mark. */
export function withoutBom(text: Text): Text {
  return text.value.startsWith('\uFEFF') ? text.remove(0, 1, 'invisible') : text
}

/** Each U+FFFD in `text` that the decoder made, and how many bytes it stands for. */
function* badSequences(text: string, bytes: Uint8Array): Iterable<{ from: number; byteCount: number }> {
  let at = 0
  let done = 0
  for (let from = text.indexOf('\uFFFD'); from >= 0; from = text.indexOf('\uFFFD', done)) {
    if (from > done) at += Buffer.byteLength(text.slice(done, from))
    const wasWritten = bytes[at] === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd
    const byteCount = wasWritten ? 3 : badSequenceLength(bytes, at)
    if (!wasWritten) yield { from, byteCount }
    at += byteCount
    done = from + 1
  }
}

/** A bad sequence is the longest run of bytes that could have begun a character. */
function badSequenceLength(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] ?? 0
  const second = bytes[at + 1] ?? 0
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf
  if (lead < 0xe0 || lead > 0xf4 || second < lowest || second > highest) return 1
  return lead >= 0xf0 && ((bytes[at + 2] ?? 0) & 0xc0) === 0x80 ? 3 : 2
}
