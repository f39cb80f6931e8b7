// Content that stays in view, so that nothing flickers, while what replaces it is on its way.
import type { HTMLAttributes, ReactElement, ReactNode, SyntheticEvent } from 'react'

function swallow(event: SyntheticEvent): void {
  event.preventDefault()
  event.stopPropagation()
}

// Not `inert`, which would drop the focus, stop scrolling, and miss open menus. Enter and Space on a button are clicks too.
const STALE = {
  'aria-busy': true,
  'aria-disabled': true,
  'data-stale': true,
  onClickCapture: swallow,
  onDoubleClickCapture: swallow,
}

/** For an element whose content cannot be acted on while it is stale, and is dimmed if that lasts. */
export function staleProps(isStale: boolean): HTMLAttributes<HTMLElement> {
  return isStale ? STALE : {}
}

/** The same, where there is no such element. It takes no part in the layout. */
export function Stale({ when, children }: { when: boolean; children: ReactNode }): ReactElement {
  return (
    <div className="contents" {...staleProps(when)}>
      {children}
    </div>
  )
}
