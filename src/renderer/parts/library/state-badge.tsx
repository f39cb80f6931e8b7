import { ArrowDown, Check, Minus, Pencil, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactElement } from 'react'
import type { SectionState } from '../../../core'
import type { Tone } from '../../ui/badge'
import './state-badge.css'

export const STATES: Record<SectionState, { tone: Tone; icon: LucideIcon; meaning: string }> = {
  current: { tone: 'good', icon: Check, meaning: 'The text is the library’s.' },
  behind: { tone: 'warn', icon: ArrowDown, meaning: 'The library has changed.' },
  edited: { tone: 'info', icon: Pencil, meaning: 'Changed in this file only.' },
  conflict: { tone: 'bad', icon: TriangleAlert, meaning: 'There is a conflict for you to resolve.' },
  missing: { tone: 'quiet', icon: Minus, meaning: 'It is missing from the library or from the file.' },
}

export function StateBadge({ state, times }: { state: SectionState; times?: number }): ReactElement {
  const { tone, icon: Icon } = STATES[state]
  return (
    <span className={`badge state-badge ${tone}`}>
      <Icon size={11} strokeWidth={2.5} />
      {times === undefined ? state : `${times} ${state}`}
    </span>
  )
}
