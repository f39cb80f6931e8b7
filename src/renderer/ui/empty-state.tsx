import type { ReactElement, ReactNode } from 'react'
import { Prose } from './prose'

interface Props {
  title: string
  children?: string
  actions?: ReactNode
  isError?: boolean
}

export function EmptyState({ title, children, actions, isError }: Props): ReactElement {
  return (
    <div className="empty-state" role={isError ? 'alert' : undefined}>
      <h2>{title}</h2>
      {children && (
        <p>
          <Prose>{children}</Prose>
        </p>
      )}
      {actions && <div className="actions">{actions}</div>}
    </div>
  )
}
