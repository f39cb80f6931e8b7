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
  skipped: ['passed over', 'warn'],
  'not-searched': ['not searched', 'quiet'],
}

export function StateBadge({ state, reason }: Pick<SkillVerdict, 'state' | 'reason'>): ReactElement {
  return (
    <Badge tone={STATES[state][1]} title={reason && plain(reason)}>
      {STATES[state][0]}
    </Badge>
  )
}
