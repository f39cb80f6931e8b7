// Tells from a line's bytes, without parsing it, whether a reader wants it.
import { HEAD_BYTES, type Transcripts } from '../../../core'

export type Sorting = 'wanted' | 'known' | 'unknown'

// Most lines show what they are this early, and decoding more of each is a tenth of the work.
const USUAL_HEAD_BYTES = 320
const MAX_MARK_BYTES = 64

/** Some writers of JSON put a space after a colon or a comma. */
function anyOf(marks: readonly string[]): RegExp {
  const patterns = marks.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/":|,(?=")/g, '$& ?'))
  return new RegExp(patterns.join('|') || '(?!)')
}

/** A search is quickest from a rare byte, and in JSON a capital letter is rarer than a quote. */
const probeOf = (mark: string): Buffer => Buffer.from(/[A-Z][^:,]*/.exec(mark)?.[0] ?? /^[^:,]*/.exec(mark)?.[0] ?? '')

export function lineSorter({
  marks,
  unwanted = [],
  known,
}: Transcripts): (bytes: Buffer, start: number, end: number) => Sorting {
  // Of two that begin at one place, the longer counts.
  const all = [...marks, ...unwanted.map((head) => ({ head, anywhere: [] }))].sort(
    (a, b) => b.head.length - a.head.length,
  )
  const [anyMark, anyKnown] = [anyOf(all.map(({ head }) => head)), anyOf(known)]
  const conditions = new Map(
    all.map(({ head, anywhere }) => [head, anywhere && { pattern: anyOf(anywhere), probes: anywhere.map(probeOf) }]),
  )
  return (bytes, start, end) => {
    const headOf = (length: number): string => bytes.toString('latin1', start, Math.min(end, start + length))
    let head = headOf(USUAL_HEAD_BYTES)
    let first = anyMark.exec(head)
    if (end - start > USUAL_HEAD_BYTES && (first?.index ?? Infinity) > USUAL_HEAD_BYTES - MAX_MARK_BYTES)
      first = anyMark.exec((head = headOf(HEAD_BYTES)))
    if (!first) return anyKnown.test(head) || head.trim() === '' ? 'known' : 'unknown'
    const condition = conditions.get(conditions.has(first[0]) ? first[0] : first[0].replace(/([:,]) /g, '$1'))
    if (!condition) return 'wanted'
    const line = condition.probes.length > 0 ? bytes.subarray(start, end) : undefined
    const mayHold = line && condition.probes.some((probe) => line.includes(probe))
    return mayHold && condition.pattern.test(line.toString('latin1')) ? 'wanted' : 'known'
  }
}
