import type { ReactElement, ReactNode } from 'react'
import { useDebounced } from './use-debounced'

const NOTICEABLE_MILLISECONDS = 200

/** The bar on top of a screen. A line runs along it while work takes long enough to notice. */
export function ScreenHeader({ isBusy, children }: { isBusy: boolean; children: ReactNode }): ReactElement {
  // Not a delay in CSS: an animation that is only waiting still has the window drawn anew.
  const hasLasted = useDebounced(isBusy, NOTICEABLE_MILLISECONDS, false) && isBusy
  return (
    <header className="toolbar" data-busy={hasLasted}>
      {children}
    </header>
  )
}
