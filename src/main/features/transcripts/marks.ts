// Tells from a line's bytes, without parsing it, whether a reader wants it.
import { HEAD_BYTES, type Transcripts } from '../../../core'

export type Sorting = 'wanted' | 'known' | 'unknown'

/** Some writers of JSON put a space after a colon or a comma. */
function anyOf(marks: readonly string[]): RegExp {
  const patterns = marks.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/":|,(?=")/g, '$& ?'))
  return new RegExp(patterns.join('|') || '(?!)')
}

/** A search is quickest from a rare byte, and in JSON a capital letter is rarer than a quote. */
const probeOf = (mark: string): Buffer => Buffer.from(/[A-Z][^:,]*/.exec(mark)?.[0] ?? /^[^:,]*/.exec(mark)?.[0] ?? '')

export function lineSorter({ marks, known }: Transcripts): (bytes: Buffer, start: number, end: number) => Sorting {
  const sure = anyOf(marks.flatMap(({ head, anywhere }) => (anywhere ? [] : head)))
  const [anyMark, anyKnown] = [anyOf(marks.map(({ head }) => head)), anyOf(known)]
  const conditional = marks.flatMap(({ head, anywhere }) =>
    anywhere ? { head: anyOf([head]), anywhere: anyOf(anywhere), probes: anywhere.map(probeOf) } : [],
  )
  return (bytes, start, end) => {
    const head = bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES))
    if (!anyMark.test(head)) return anyKnown.test(head) || head.trim() === '' ? 'known' : 'unknown'
    for (const mark of conditional) {
      if (!mark.head.test(head)) continue
      const line = end - start > HEAD_BYTES ? bytes.subarray(start, end) : undefined
      if (line && !mark.probes.some((probe) => line.includes(probe))) continue
      if (mark.anywhere.test(line?.toString('latin1') ?? head)) return 'wanted'
    }
    return sure.test(head) ? 'wanted' : 'known'
  }
}
