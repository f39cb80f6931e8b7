import { Check, CircleHelp, EqualNot, PencilLine } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Match } from '../../../core'
import { Badge } from '../../ui/badge'
import { MATCHES } from './words'
import './activity.css'

const ICONS = { confirmed: Check, 'changed-since': PencilLine, differs: EqualNot, unknown: CircleHelp }

export function MatchIcon({ match }: { match: Match }): ReactElement {
  const Icon = ICONS[match]
  return <Icon size={12} className="match-icon" aria-hidden />
}

export function MatchBadge({ match }: { match: Match }): ReactElement {
  return (
    <Badge tone={MATCHES[match].tone}>
      <MatchIcon match={match} /> {MATCHES[match].label}
    </Badge>
  )
}
