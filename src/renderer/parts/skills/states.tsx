import type { ReactElement } from 'react'
import type { SkillVerdict } from '../../../core'
import { Badge, type Tone } from '../../ui/badge'
import { plain } from '../../ui/format'

export const STATES: Record<SkillVerdict['state'], [label: string, tone: Tone]> = {
  offered: ['offered', 'good'],
  explicit: ['when called', 'info'],
  shadowed: ['shadowed', 'warn'],
  rejected: ['rejected', 'bad'],
  untrusted: ['needs trust', 'warn'],
  disabled: ['turned off', 'quiet'],
  skipped: ['skipped', 'warn'],
  'not-searched': ['not searched', 'quiet'],
}

/** What a budget or a cap leaves of a skill's entry. */
export const REDUCED: Record<NonNullable<SkillVerdict['listed']>, [label: string, tone: Tone]> = {
  'name-only': ['name only', 'warn'],
  cut: ['cut short', 'warn'],
  nothing: ['not listed', 'bad'],
}

export const RACE: [label: string, tone: Tone] = ['varies', 'warn']

export function StateBadge({
  state,
  reason,
  listed,
  isRace,
}: Pick<SkillVerdict, 'state' | 'reason' | 'listed' | 'isRace'>): ReactElement {
  const [label, tone] = listed ? REDUCED[listed] : isRace ? RACE : STATES[state]
  return (
    <Badge tone={tone} title={reason && plain(reason)}>
      {label}
    </Badge>
  )
}
