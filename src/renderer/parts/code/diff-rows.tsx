import { useMemo, type CSSProperties, type ReactElement } from 'react'
import type { DiffLine, DiffRow } from '../../../core'
import { relativeTo } from '../../state/paths'
import { ExactText } from '../../ui/exact-text'
import { count } from '../../ui/format'
import { VirtualList } from '../../ui/virtual-list'
import './diff-rows.css'

const CONTEXT_LINES = 3
const MAX_LINE_LENGTH = 4000

/** Replaces long runs of equal lines with their number. */
function folded(rows: readonly DiffRow[]): (DiffRow | number)[] {
  const shown: (DiffRow | number)[] = []
  rows.forEach((row, index) => {
    const last = shown.at(-1)
    if (rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ isSame }) => !isSame))
      shown.push(row)
    else if (typeof last === 'number') shown[shown.length - 1] = last + 1
    else shown.push(1)
  })
  return shown
}

interface Props {
  rows: readonly DiffRow[]
  label: string
  /** What the lines' files are named from. */
  project: string
  colourOf?: (path: string | undefined) => CSSProperties | undefined
  showsAll: boolean
  onShowAll: () => void
}

/** Two texts side by side. */
export function DiffRows({ rows, label, project, colourOf, showsAll, onShowAll }: Props): ReactElement {
  const shown = useMemo(() => (showsAll ? rows : folded(rows)), [rows, showsAll])
  return (
    <VirtualList rows={shown} rowHeight={20} label={label} className="mono">
      {(row) =>
        typeof row === 'number' ? (
          <button type="button" className="diff-fold" onClick={onShowAll}>
            {count(row, 'equal line')}
          </button>
        ) : (
          <div className="diff-row">
            <Half line={row.left} sign={row.isSame ? '' : '−'} project={project} colourOf={colourOf} />
            <Half line={row.right} sign={row.isSame ? '' : '+'} project={project} colourOf={colourOf} />
          </div>
        )
      }
    </VirtualList>
  )
}

function Half({
  line,
  sign,
  project,
  colourOf,
}: { line?: DiffLine; sign: string } & Pick<Props, 'project' | 'colourOf'>): ReactElement {
  if (!line) return <div className="row absent" />
  const { text, source } = line
  return (
    <div
      className="row"
      data-sign={sign}
      data-from-file={source !== undefined}
      style={colourOf?.(source)}
      title={source && relativeTo(project, source)}
    >
      <span className="gutter" data-line={line.line} />
      <span className="sign">{sign}</span>
      <span className={source || !colourOf ? 'exact' : 'exact faint'}>
        <ExactText>{text.slice(0, MAX_LINE_LENGTH)}</ExactText>
        {text.length > MAX_LINE_LENGTH && (
          <i className="faint"> and {count(text.length - MAX_LINE_LENGTH, 'more character')}</i>
        )}
      </span>
    </div>
  )
}
