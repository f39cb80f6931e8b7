// Content that stays in view, so that nothing flickers, while what replaces it is on its way.
import type { HTMLAttributes, ReactElement, ReactNode, SyntheticEvent } from 'react'
import { useDebounced } from './use-debounced'

const QUICK_MILLISECONDS = 100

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
  // The attribute that dims has every element inside styled anew, which takes longer than most answers.
  const hasLasted = useDebounced(when, QUICK_MILLISECONDS) && when
  return (
    <div className="contents" {...staleProps(when)} data-stale={hasLasted || undefined}>
      {children}
    </div>
  )
}
