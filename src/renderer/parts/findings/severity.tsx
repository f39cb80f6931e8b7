import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Severity } from '../../../core'
import type { Tally } from '../../../shared/findings'
import { Badge } from '../../ui/badge'
import { count } from '../../ui/format'

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info }

export function SeverityIcon({ severity }: { severity: Severity }): ReactElement {
  const Icon = ICONS[severity]
  return <Icon size={15} className={`severity ${severity}-colour`} role="img" aria-label={severity} />
}

export function TallyBadge({ tally }: { tally?: Tally }): ReactElement | null {
  if (!tally || tally.errors + tally.warnings === 0) return null
  return (
    <Badge
      tone={tally.errors > 0 ? 'bad' : 'warn'}
      title={`${count(tally.errors, 'error')}, ${count(tally.warnings, 'warning')}`}
    >
      {tally.errors + tally.warnings}
    </Badge>
  )
}
