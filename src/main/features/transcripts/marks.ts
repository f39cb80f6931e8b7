// Tells from a line's bytes, without parsing it, whether a reader wants it.
import { HEAD_BYTES, type Transcripts } from '../../../core'

export type Sorting = 'wanted' | 'known' | 'unknown'

/** Some writers of JSON put a space after a colon or a comma. */
const spaced = (mark: string): string => mark.replace(/":(?=.)|,(?=")/g, '$& ')

function anyOf(marks: readonly string[]): RegExp {
  const patterns = marks.map((mark) => mark.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/":|,(?=")/g, '$& ?'))
  return new RegExp(patterns.join('|') || '(?!)')
}

export function lineSorter({ marks, known }: Transcripts): (bytes: Buffer, start: number, end: number) => Sorting {
  const [anyMark, anyKnown] = [anyOf(marks.map(({ head }) => head)), anyOf(known)]
  const tests = marks.map(({ head, anywhere }) => ({
    head: anyOf([head]),
    anywhere: anywhere && [...new Set([...anywhere, ...anywhere.map(spaced)])].map((mark) => Buffer.from(mark)),
  }))
  return (bytes, start, end) => {
    const head = bytes.toString('latin1', start, Math.min(end, start + HEAD_BYTES))
    if (!anyMark.test(head)) return anyKnown.test(head) || head.trim() === '' ? 'known' : 'unknown'
    const line = bytes.subarray(start, end)
    const isWanted = tests.some(
      (test) => test.head.test(head) && (test.anywhere?.some((mark) => line.includes(mark)) ?? true),
    )
    return isWanted ? 'wanted' : 'known'
  }
}
