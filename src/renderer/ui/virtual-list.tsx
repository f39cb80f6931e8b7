import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useRef, type KeyboardEvent, type ReactElement, type ReactNode } from 'react'

interface Props<Row> {
  rows: readonly Row[]
  /** A guess: rows are measured once they are drawn. */
  rowHeight: number
  label: string
  className?: string
  /** A new object scrolls to that row, even if the index is the same. */
  scrollTo?: { index: number }
  children: (row: Row, index: number) => ReactNode
}

/** A scrolling list that draws only the rows in view. */
export function VirtualList<Row>({
  rows,
  rowHeight,
  label,
  className = '',
  scrollTo,
  children,
}: Props<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null)
  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    paddingStart: 6,
    paddingEnd: 24,
    useFlushSync: false,
  })
  useEffect(() => {
    if (scrollTo) list.scrollToIndex(scrollTo.index, { align: 'start' })
  }, [list, scrollTo])

  // The browser would glide there, and stop short as rows are measured on the way.
  function jump(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || (event.key !== 'Home' && event.key !== 'End')) return
    event.preventDefault()
    list.scrollToIndex(event.key === 'Home' ? 0 : rows.length - 1, { align: 'end' })
  }

  const items = list.getVirtualItems()
  return (
    <div
      ref={scroller}
      className={`virtual-list ${className}`}
      role="region"
      aria-label={label}
      tabIndex={0}
      onKeyDown={jump}
    >
      <div style={{ height: list.getTotalSize() }}>
        <div style={{ transform: `translateY(${items[0]?.start ?? 0}px)` }}>
          {items.map(({ index }) => (
            <div key={index} data-index={index} ref={list.measureElement}>
              {children(rows[index] as Row, index)}
            </div>
          ))}
        </div>
      </div>
    </div>
  )
}
