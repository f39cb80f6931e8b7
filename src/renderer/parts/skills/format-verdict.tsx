import type { ReactElement } from 'react'
import { Badge } from '../../ui/badge'
import { Prose } from '../../ui/prose'

/** Whether a skill keeps to the Agent Skills format, which is another matter than whether an agent loads it. */
export function FormatVerdict({ problems }: { problems: readonly string[] }): ReactElement {
  return (
    <p role="note" aria-label="Format">
      <Badge tone={problems.length > 0 ? 'warn' : 'good'}>
        {problems.length > 0 ? 'not valid' : 'valid'} by the Agent Skills format
      </Badge>{' '}
      <Prose>{problems.join(' ')}</Prose>
    </p>
  )
}
