import type { ReactElement } from 'react'

/** A path on one line. If it does not fit, its start is left out. */
export function PathText({ children, isFaint }: { children: string; isFaint?: boolean }): ReactElement {
  return (
    <span className={`clip start mono ${isFaint ? 'faint' : ''}`} title={children}>
      <bdi>{children}</bdi>
    </span>
  )
}
