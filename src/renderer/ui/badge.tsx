import type { ReactElement, ReactNode } from 'react'

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'quiet'

export function Badge({ tone, title, children }: { tone: Tone; title?: string; children: ReactNode }): ReactElement {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  )
}
