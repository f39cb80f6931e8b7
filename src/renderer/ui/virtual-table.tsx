import { useVirtualizer } from '@tanstack/react-virtual'
import { useRef, type ReactElement, type ReactNode } from 'react'
import { useIsPainted } from './after-paint'

interface Props<Row> {
  rows: readonly Row[]
  /** Every row must have exactly this height. */
  rowHeight: number
  label: string
  className?: string
  /** The cells of the heading row. */
  head: ReactNode
  footer?: ReactNode
  /** A `tr` with a key. */
  children: (row: Row, index: number) => ReactNode
}

/** A table that draws only the rows in view. Its heading and its first column stay put. */
export function VirtualTable<Row>({
  rows,
  rowHeight,
  label,
  className = '',
  head,
  footer,
  children,
}: Props<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null)
  const isPainted = useIsPainted()
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const items = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: isPainted ? 3 : 0,
    useFlushSync: false,
  }).getVirtualItems()
  const [above, below] = [items[0]?.index ?? 0, rows.length - 1 - (items.at(-1)?.index ?? -1)]
  return (
    <div ref={scroller} className={`virtual-table ${className}`}>
      <table className="grid" aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody style={{ '--row-height': `${rowHeight}px` } as object}>
          <tr aria-hidden style={{ height: above * rowHeight }} />
          {items.map(({ index }) => children(rows[index] as Row, index))}
          <tr aria-hidden style={{ height: below * rowHeight }} />
        </tbody>
      </table>
      {footer}
    </div>
  )
}
