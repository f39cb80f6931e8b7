import type { ReactElement } from 'react'
import { Badge } from '../../../ui/badge'

/** Null if it cannot be told. */
export function EditedBadge({ isEdited }: { isEdited: boolean | null }): ReactElement | null {
  if (isEdited !== null) return isEdited ? <Badge tone="info">edited locally</Badge> : null
  return (
    <Badge tone="quiet" title="The lock file alone cannot tell. A check for updates compares it with its source.">
      edits unknown
    </Badge>
  )
}
