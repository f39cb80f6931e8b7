import type { Cause, PreviewSegment } from '../../../core'

// A longer line is broken into rows, so that no single row is costly to draw.
const MAX_ROW_LENGTH = 1500

export interface Piece {
  kind: PreviewSegment['kind']
  /** For removed text, what was there. */
  text: string
  cause?: Cause
  /** For replaced text, what was there. */
  original?: string
}

export type Row =
  | { kind: 'line'; source?: string; line?: number; pieces: Piece[] }
  /** Names the file whose text follows. */
  | { kind: 'caption'; source: string }
  /** Stands before lines that are not sent. */
  | { kind: 'loss'; source: string; cause: Cause; line: number; lastLine: number; isAbridged: boolean }

type LineRow = Extract<Row, { kind: 'line' }>

/** Lays segments out as rows: what is sent, with what is not shown where it was. */
export function rowsOf(segments: readonly PreviewSegment[]): Row[] {
  const rows: Row[] = []
  let row: LineRow = { kind: 'line', pieces: [] }
  let length = 0
  let captioned: string | undefined

  function caption(source: string | undefined): void {
    if (source !== undefined && source !== captioned) rows.push({ kind: 'caption', source })
    captioned = source ?? captioned
  }
  function endRow(): void {
    caption(row.source)
    rows.push(row)
    row = { kind: 'line', pieces: [] }
    length = 0
  }
  function add(piece: Piece, source?: string, line?: number): void {
    // A line belongs to the file that puts text on it. Its line feed alone counts only for an empty line.
    if (row.source === undefined && (piece.text !== '' || length === 0)) Object.assign(row, { source, line })
    for (let at = 0; at < piece.text.length;) {
      if (length >= MAX_ROW_LENGTH) {
        endRow()
        row.source = source
      }
      const end = at + MAX_ROW_LENGTH
      const text = piece.text.slice(at, (piece.text.codePointAt(end - 1) ?? 0) > 0xffff ? end + 1 : end)
      row.pieces.push({ ...piece, text })
      length += text.length
      at += text.length
    }
  }
  function addLines(piece: Piece, source?: string, firstLine = 0): void {
    const lines = piece.text.split('\n')
    lines.forEach((text, index) => {
      const isLast = index === lines.length - 1
      if (text !== '' || !isLast) add({ ...piece, text }, source, source === undefined ? undefined : firstLine + index)
      if (!isLast) endRow()
    })
  }

  for (const segment of segments) {
    if (segment.kind === 'wrapper') addLines(segment)
    else if (segment.kind === 'verbatim')
      addLines({ kind: 'verbatim', text: segment.text }, segment.source, segment.line)
    else {
      const { kind, cause, source, line, original } = segment
      const gone: Piece = { kind: 'removed', cause, text: original }
      if (kind === 'replaced') addLines({ kind, cause, original, text: segment.text }, source, line)
      else if (cause === 'space') add({ ...gone, text: original.slice(0, 8) }, row.source, row.line)
      else if (cause === 'invisible' || (cause !== 'limit' && !original.includes('\n'))) add(gone, source, line)
      else {
        const startsOnNextLine = length > 0 && /^\r?\n./s.test(original)
        const text = startsOnNextLine ? original.slice(original.indexOf('\n') + 1) : original
        const first = startsOnNextLine ? line + 1 : line
        if (length > 0) endRow()
        caption(source)
        const lastLine = first + text.trimEnd().split('\n').length - 1
        rows.push({
          kind: 'loss',
          source,
          cause,
          line: first,
          lastLine,
          isAbridged: original.length < segment.to - segment.from,
        })
        addLines({ ...gone, text }, source, first)
        if (length > 0) endRow()
      }
    }
  }
  if (length > 0) endRow()
  return rows
}

/** The row where a file's text, or one of its lines, is shown; -1 if it is not. */
export function findRow(rows: readonly Row[], path: string, line?: number): number {
  const start = rows.findIndex((row) => row.source === path)
  const exact =
    line === undefined ? -1 : rows.findIndex((row) => row.source === path && row.kind === 'line' && row.line === line)
  return exact < 0 ? start : exact
}
