import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight, FileText } from 'lucide-react'
import { memo, useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react'
import { fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { useTabs } from '../../state/tabs'
import { rowAfter, type TreeRow } from './tree-rows'
import { setOpen, useTree } from './use-tree'
import './file-tree.css'

const ROW_HEIGHT = 26
const TYPING_MILLISECONDS = 700

/** The personal files and every project. It is one stop for Tab, and the arrow keys move within it. */
export const FileTree = memo(function FileTree({ current }: { current?: string }): ReactElement {
  const { rows, revealed, noteOn } = useTree(current)
  const unsaved = useTabs((tabs) => tabs.unsaved)
  const [moved, setMoved] = useState<{ id: string; from: string }>()
  const found = rows.findIndex(({ id }) => id === (moved?.from === revealed ? moved.id : revealed))
  const active = Math.max(0, found)
  const typing = useRef({ text: '', time: 0 })
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    paddingStart: 6,
    paddingEnd: 12,
    useFlushSync: false,
  })
  useEffect(() => {
    if (found >= 0) list.scrollToIndex(found, { align: moved || current ? 'auto' : 'start' })
  }, [list, found, moved, current])

  function choose({ id, path, isOpen }: TreeRow): void {
    setMoved({ id, from: revealed })
    if (path) openFile(path)
    else setOpen(id, !isOpen)
  }
  function press(event: KeyboardEvent): void {
    const { key, timeStamp } = event
    const row = rows[active]
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return
    const before = timeStamp - typing.current.time < TYPING_MILLISECONDS ? typing.current.text : ''
    typing.current = { text: key.length === 1 ? (before + key).trimStart() : '', time: timeStamp }
    const folds = row.isOpen !== undefined && key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight')
    const next = rowAfter(rows, active, key, typing.current.text)
    if (folds || key === 'Enter' || (key === ' ' && !before)) choose(row)
    else if (next) setMoved({ id: next.id, from: revealed })
    else return
    event.preventDefault()
  }

  const items = list.getVirtualItems()
  return (
    <div
      ref={scroller}
      className="file-tree"
      role="tree"
      aria-label="All files"
      aria-activedescendant={items.some(({ index }) => index === active) ? `tree-row-${active}` : undefined}
      tabIndex={0}
      onKeyDown={press}
    >
      <div role="none" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index] as TreeRow
          const { id, name, path, level, isOpen } = row
          const Icon = path ? FileText : isOpen ? ChevronDown : ChevronRight
          return (
            <div
              key={id}
              id={`tree-row-${index}`}
              role="treeitem"
              aria-level={level}
              aria-posinset={row.position}
              aria-setsize={row.siblings}
              aria-expanded={isOpen}
              aria-selected={path !== undefined && path === current}
              data-active={index === active}
              title={level === 1 || path ? fromHome(path ?? id) : name}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: level * 12 - 8 }}
              onClick={() => choose(row)}
            >
              <Icon size={13} />
              <span className="clip start">
                <bdi>{name}</bdi>
              </span>
              {level === 1 && isOpen && <small className="faint">{noteOn(id)}</small>}
              {path && unsaved.includes(path) && <i className="dot" role="img" aria-label="unsaved" />}
            </div>
          )
        })}
      </div>
    </div>
  )
})
