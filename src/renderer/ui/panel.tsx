import type { KeyboardEvent, PointerEvent, ReactElement, ReactNode } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'

const LEAST = 262
const MOST = 1400
const STEP = 24

/** By name, the widths that the user has dragged panels to. */
const useWidths = create<Record<string, number | undefined>>()(persist(() => ({}), { name: 'panels' }))

interface Props {
  /** What its width is remembered by. */
  name: string
  label: string
  className?: string
  children: ReactNode
}

/** The panel at the right of a screen. Its edge can be dragged, or moved with the arrow keys. */
export function Panel({ name, label, className = '', children }: Props): ReactElement {
  const width = useWidths((widths) => widths[name])
  const resize = (to: number): void =>
    void useWidths.setState({ [name]: Math.round(Math.max(LEAST, Math.min(MOST, to))) })

  function drag({ currentTarget, pointerId, clientX }: PointerEvent): void {
    if (currentTarget.hasPointerCapture(pointerId)) resize(innerWidth - clientX)
  }
  function nudge({ key, currentTarget }: KeyboardEvent): void {
    const now = innerWidth - currentTarget.getBoundingClientRect().left
    if (key === 'ArrowLeft' || key === 'ArrowRight') resize(now + (key === 'ArrowLeft' ? STEP : -STEP))
  }
  return (
    <>
      <div
        className="panel-edge"
        role="separator"
        aria-orientation="vertical"
        aria-label={`Width of the panel “${label}”`}
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        aria-valuenow={width ?? LEAST}
        tabIndex={0}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
        onDoubleClick={() => useWidths.setState({ [name]: undefined })}
      />
      <aside
        className={`panel ${className}`}
        aria-label={label}
        style={{ '--dragged': width && `${width}px` } as object}
      >
        {children}
      </aside>
    </>
  )
}
