import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'

export interface Sorting {
  by: string
  isDescending: boolean
}

interface Props {
  by: string
  sorting: Sorting
  onSort: (sorting: Sorting) => void
  /** Stands ahead of the name. */
  before?: ReactNode
  children: string
}

/** A column's heading. Names start in rising order, and numbers in falling order. */
export function SortHeading({ by, sorting, onSort, before, children }: Props): ReactElement {
  const isOn = sorting.by === by
  const Arrow = sorting.isDescending ? ArrowDown : ArrowUp
  return (
    <th aria-sort={isOn ? (sorting.isDescending ? 'descending' : 'ascending') : undefined}>
      <div className={before ? 'line-up' : undefined}>
        {before}
        <button
          className="sort"
          onClick={() => onSort({ by, isDescending: isOn ? !sorting.isDescending : by !== 'name' })}
        >
          {children}
          {isOn && <Arrow size={12} />}
        </button>
      </div>
    </th>
  )
}
