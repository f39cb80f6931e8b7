import isEqual from 'fast-deep-equal'
import { memo, useMemo, type ReactElement } from 'react'
import type { Cause, PreviewSegment, Source } from '../../../core'
import type { RevealRequest } from '../../state/preview'
import { openFile } from '../../state/route'
import { Badge } from '../../ui/badge'
import { ExactText } from '../../ui/exact-text'
import { number } from '../../ui/format'
import { VirtualList } from '../../ui/virtual-list'
import { useFileColour } from './colours'
import { findRow, rowsOf, type Piece, type Row } from './rows'
import './text-view.css'

const CAUSES: Record<Cause, string> = {
  limit: 'past the size limit',
  comment: 'comment',
  markup: 'hidden markup',
  'front-matter': 'front matter',
  invisible: 'invisible characters',
  space: 'white space',
  encoding: 'bytes that are not UTF-8',
  escape: 'escaped',
  import: 'import',
  withheld: 'withheld',
  'many-changes': 'too many small changes to show one by one',
}

interface Props {
  label: string
  segments: readonly PreviewSegment[]
  sources: readonly Source[]
  revealed?: RevealRequest
}

/** The exact text, coloured by source. */
export function TextView({ label, segments, sources, revealed }: Props): ReactElement {
  const rows = useMemo(() => rowsOf(segments), [segments])
  const names = useMemo(() => new Map(sources.map(({ path, shown }) => [path, shown])), [sources])
  // The text may come after the request, if that has changed the file to read.
  const isThere = useMemo(() => revealed && findRow(rows, revealed.path) >= 0, [rows, revealed])
  const scrollTo = useMemo(
    () => revealed && { index: Math.max(0, findRow(rows, revealed.path, revealed.line) - 1) },
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only a new request scrolls, not an update of the text
    [revealed, isThere],
  )
  const isRevealed = (row: Row): boolean =>
    revealed !== undefined &&
    row.source === revealed.path &&
    (revealed.line === undefined ? row.kind === 'caption' : row.kind === 'line' && row.line === revealed.line)

  return (
    <VirtualList rows={rows} rowHeight={20} label={label} className="text-view mono" scrollTo={scrollTo}>
      {(row) => <RowView row={row} name={names.get(row.source ?? '')} isRevealed={isRevealed(row)} />}
    </VirtualList>
  )
}

/** Most rows are the same in the next folder, and are then left as they are. */
const RowView = memo(function RowView({
  row,
  name,
  isRevealed,
}: {
  row: Row
  name?: string
  isRevealed: boolean
}): ReactElement {
  const colourOf = useFileColour()
  return (
    <div
      className={`row ${row.kind}`}
      data-sourced={row.source !== undefined}
      data-revealed={isRevealed}
      style={colourOf(row.source)}
      onDoubleClick={() => row.source && openFile(row.source, row.kind === 'caption' ? undefined : row.line)}
    >
      <RowContent row={row} name={name} />
    </div>
  )
}, isEqual)

function RowContent({ row, name }: { row: Row; name?: string }): ReactElement {
  if (row.kind === 'caption')
    return (
      <button className="link clip" onClick={() => openFile(row.source)}>
        {name}
      </button>
    )
  if (row.kind === 'loss') {
    const { line, lastLine, cause, isAbridged } = row
    const lines = isAbridged
      ? `from line ${number(line)}; only the start is shown`
      : lastLine > line
        ? `lines ${number(line)} to ${number(lastLine)}`
        : `line ${number(line)}`
    return (
      <Badge
        tone={cause === 'limit' ? 'bad' : 'warn'}
      >{`${cause === 'limit' ? 'not sent' : 'removed'}: ${CAUSES[cause]}, ${lines}`}</Badge>
    )
  }
  return (
    <>
      <span
        className="gutter"
        data-line={row.line}
        title={row.source && 'Edit this line'}
        onClick={() => row.source && openFile(row.source, row.line)}
      />
      <span className="exact">
        {row.pieces.map((piece, index) => (
          <PieceText key={index} {...piece} />
        ))}
      </span>
    </>
  )
}

function PieceText({ kind, text, cause = 'space', original = '' }: Piece): ReactElement {
  if (kind === 'removed' && cause === 'space') {
    return (
      <del
        className="space"
        title="Not sent: white space"
        data-marks={text.replace(/\r?\n/g, '↵').replace(/\s/g, '·')}
      />
    )
  }
  const content = <ExactText>{text}</ExactText>
  if (kind === 'removed') return <del title={`Not sent: ${CAUSES[cause]}`}>{content}</del>
  if (kind === 'replaced')
    return <ins title={`Changed (${CAUSES[cause]}). The file has: ${original.slice(0, 200)}`}>{content}</ins>
  return <span className={kind}>{content}</span>
}
