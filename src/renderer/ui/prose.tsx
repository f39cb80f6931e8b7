import type { ReactElement } from 'react'

/** A sentence in which backticks mark paths and names. It is never parsed as anything more. */
export function Prose({ children }: { children: string }): ReactElement {
  return <>{children.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</>
}
