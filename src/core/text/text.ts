import { MAX_SEGMENTS, SegmentList, sliceSegment, type Cause, type Segment } from './segment'
import { trimmedRange } from './space'

/** A change to a range of `Text.value`. A string stands in for the range; a `Text` brings origins of its own. */
export interface Edit {
  from: number
  to: number
  cause: Cause
  insert?: string | Text
}

/** Text that remembers where each piece came from. Immutable. */
export class Text {
  static readonly empty = new Text([])
  private joined?: string

  constructor(readonly segments: readonly Segment[]) {}

  /** Exactly what is sent. */
  get value(): string {
    return (this.joined ??= this.segments.map((segment) => segment.text).join(''))
  }

  /** Applies edits, which must be in order and must not overlap. Every other operation is built on this. */
  edit(edits: Iterable<Edit>): Text {
    const list = new SegmentList()
    const pieces = new Cursor(this.segments)
    for (const { from, to, cause, insert = '' } of coarsened(this, edits)) {
      pieces.takeUntil(from, (piece) => list.push(piece))
      let standIn = typeof insert === 'string' ? insert : ''
      pieces.takeUntil(to, (piece) => {
        if (piece.kind === 'removed') return list.push(piece)
        if (piece.kind === 'wrapper') list.push({ kind: 'wrapper', text: standIn })
        else if (standIn) list.push({ ...piece, kind: 'replaced', text: standIn, cause })
        else list.push({ ...piece, kind: 'removed', text: '', cause })
        standIn = ''
      })
      list.push({ kind: 'wrapper', text: standIn })
      if (insert instanceof Text) for (const segment of insert.segments) list.push(segment)
    }
    pieces.takeUntil(Infinity, (piece) => list.push(piece))
    return new Text(list.runTask())
  }

  remove(from: number, to: number, cause: Cause): Text {
    return from < to ? this.edit([{ from, to, cause }]) : this
  }

  /** Removes everything outside the range. */
  keep(from: number, to: number, cause: Cause): Text {
    return this.remove(to, this.value.length, cause).remove(0, from, cause)
  }

  /** The same text with none of it sent, to show what was dropped where it would have been. */
  dropped(cause: Cause): Text {
    return this.keep(0, 0, cause)
  }

  /** Replaces every match of a global pattern; an empty replacement removes it. */
  replace(pattern: RegExp, replacement: string | ((match: string) => string), cause: Cause): Text {
    const { value } = this
    function* edits(): Iterable<Edit> {
      for (const { index, 0: match } of value.matchAll(pattern)) {
        const insert = typeof replacement === 'string' ? replacement : replacement(match)
        yield { from: index, to: index + match.length, cause, insert }
      }
    }
    return this.edit(edits())
  }

  trim(space: RegExp): Text {
    return this.keep(...trimmedRange(this.value, space), 'space')
  }
}

/** Once there are more edits than segments can tell apart, those within one segment are applied thousands at a time. */
function* coarsened(text: Text, edits: Iterable<Edit>): Iterable<Edit> {
  const { segments } = text
  let [count, segment, segmentEnd] = [0, 0, 0]
  let batch: { from: number; to: number; pieces: string[] } | undefined
  const whole = ({ from, to, pieces }: NonNullable<typeof batch>): Edit => ({
    from,
    to,
    cause: 'many-changes',
    insert: pieces.join(''),
  })
  for (const edit of edits) {
    const { from, to, cause, insert = '' } = edit
    const isSmall = ++count > MAX_SEGMENTS && typeof insert === 'string' && cause !== 'limit'
    if (batch && (!isSmall || to > segmentEnd || batch.pieces.length > 8192)) {
      yield whole(batch)
      batch = undefined
    }
    while (!batch && segmentEnd <= from && segment < segments.length)
      segmentEnd += segments[segment++]?.text.length ?? 0
    if (!isSmall || to > segmentEnd) {
      yield edit
      continue
    }
    batch ??= { from, to: from, pieces: [] }
    batch.pieces.push(text.value.slice(batch.to, from), insert)
    batch.to = to
  }
  if (batch) yield whole(batch)
}

class Cursor {
  private index = 0
  private offset = 0
  private position = 0

  constructor(private readonly segments: readonly Segment[]) {}

  takeUntil(end: number, take: (piece: Segment) => void): void {
    for (let segment; (segment = this.segments[this.index]);) {
      const length = Math.min(segment.text.length - this.offset, end - this.position)
      if (length <= 0 && segment.text !== '') return
      take(sliceSegment(segment, this.offset, this.offset + length))
      this.position += length
      this.offset += length
      if (this.offset < segment.text.length) return
      this.index++
      this.offset = 0
    }
  }
}

/** Plain strings are wrapper text: the agent's own words. */
export type Part = Text | string

export function concat(parts: Iterable<Part>): Text {
  const list = new SegmentList()
  for (const part of parts) {
    if (typeof part === 'string') list.push({ kind: 'wrapper', text: part })
    else for (const segment of part.segments) list.push(segment)
  }
  return new Text(list.runTask())
}

export function join(parts: readonly Part[], separator: string): Text {
  return concat(parts.flatMap((part, index) => (index > 0 ? [separator, part] : [part])))
}

/** Joins the parts that send something. The others keep their place, so that dropped text can still be shown. */
export function joinSent(parts: readonly Part[], separator: string): Text {
  const sends = (part: Part): boolean => (typeof part === 'string' ? part : part.value) !== ''
  const first = parts.findIndex(sends)
  return concat(parts.flatMap((part, index) => (index > first && sends(part) ? [separator, part] : [part])))
}

/** Template tag: wrap`<file>${body}</file>`. */
export function wrap(wrapper: TemplateStringsArray, ...parts: Part[]): Text {
  return concat(wrapper.flatMap((words, index) => [words, parts[index] ?? '']))
}
