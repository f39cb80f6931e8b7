import type { SourceFile } from './source-file'

/** Why a range of a source does not arrive as it was written. */
export type Cause =
  | 'limit'
  | 'comment'
  | 'markup'
  | 'front-matter'
  | 'invisible'
  | 'space'
  | 'encoding'
  | 'escape'
  | 'import'
  | 'withheld'
  | 'many-changes'

interface Origin {
  file: SourceFile
  from: number
  to: number
}

export type SourceSegment =
  | ({ kind: 'verbatim'; text: string } & Origin)
  | ({ kind: 'replaced'; text: string; cause: Cause } & Origin)
  | ({ kind: 'removed'; text: ''; cause: Cause } & Origin)

/** Joined, the `text` of segments is exactly what the agent sends. */
export type Segment = { kind: 'wrapper'; text: string } | SourceSegment

/** The part of a segment between two offsets of its text. */
export function sliceSegment(segment: Segment, start: number, end: number): Segment {
  if (segment.kind === 'removed' || (start === 0 && end === segment.text.length)) return segment
  const text = segment.text.slice(start, end)
  if (segment.kind === 'wrapper') return { kind: 'wrapper', text }
  if (segment.kind === 'verbatim') return { ...segment, text, from: segment.from + start, to: segment.from + end }
  // Replaced text has no finer mapping, so its first piece keeps the whole range.
  return { ...segment, text, from: start === 0 ? segment.from : segment.to }
}

/** Past this many, changes are no longer told apart, so that no file can exhaust memory. */
export const MAX_SEGMENTS = 20_000

/** Collects segments in order, and merges neighbours that say the same thing. */
export class SegmentList {
  private readonly segments: Segment[] = []
  private merged: string[] = []

  push(next: Segment): void {
    if (next.text === '' && (next.kind === 'wrapper' || next.from === next.to)) return
    const last = this.segments.at(-1)
    const both = last && merge(last, next, this.segments.length >= MAX_SEGMENTS)
    if (!both) {
      this.flush()
      this.segments.push(next)
      return
    }
    this.segments[this.segments.length - 1] = both
    if (this.merged.push(next.text) > 4096) this.flush()
  }

  runTask(): Segment[] {
    this.flush()
    return this.segments
  }

  // Millions of `+=` would each keep a node of a string rope alive.
  private flush(): void {
    const last = this.segments.at(-1)
    if (last && this.merged.length > 0) last.text += this.merged.join('')
    this.merged = []
  }
}

/** A new segment with the range of both and the text of the first, if they can be one. */
function merge(first: Segment, second: Segment, coarsely: boolean): Segment | undefined {
  if (first.kind === 'wrapper' || second.kind === 'wrapper')
    return first.kind === second.kind ? { ...first } : undefined
  if (first.file !== second.file || first.to !== second.from) return undefined
  if (first.kind === second.kind && causeOf(first) === causeOf(second)) return { ...first, to: second.to }
  if (!coarsely || causeOf(first) === 'limit' || causeOf(second) === 'limit') return undefined
  return {
    kind: 'replaced',
    cause: 'many-changes',
    text: first.text,
    file: first.file,
    from: first.from,
    to: second.to,
  }
}

export function causeOf(segment: Segment): Cause | undefined {
  return 'cause' in segment ? segment.cause : undefined
}
