import type { ReactElement } from 'react'
import type { Fate, Source } from '../../../core'
import { Badge, type Tone } from '../../ui/badge'

const TONES: Record<Fate, Tone> = {
  sent: 'good',
  cut: 'bad',
  'on-read': 'info',
  listed: 'warn',
  duplicate: 'quiet',
  hidden: 'warn',
  empty: 'quiet',
  unreadable: 'bad',
  missing: 'quiet',
  'not-read': 'quiet',
}

type Props = Pick<Source, 'fate' | 'label' | 'problem' | 'times' | 'removed'>

export function FateBadge({ fate, label, problem, times, removed }: Props): ReactElement {
  const isAmiss =
    fate !== 'unreadable' && fate !== 'missing' && fate !== 'cut' && (problem ?? times ?? removed) !== undefined
  return <Badge tone={isAmiss ? 'warn' : TONES[fate]}>{label}</Badge>
}
