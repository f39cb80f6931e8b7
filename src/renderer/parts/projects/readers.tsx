import type { ReactElement } from 'react'
import type { Reader } from '../../../core'
import { agentInfo } from '../../state/app'
import { Badge, type Tone } from '../../ui/badge'
import { plain } from '../../ui/format'

const BADGES: Partial<Record<Reader['fate'], [tone: Tone, note: string]>> = {
  cut: ['bad', ': cut'],
  'on-read': ['info', ': on read'],
}

/** Which of the user's agents read a file. */
export function Readers({ readers }: { readers: readonly Reader[] }): ReactElement {
  return (
    <span className="line-up wraps">
      {readers.length === 0 && <Badge tone="warn">none of your agents</Badge>}
      {readers.map(({ agent, fate, reason }) => {
        const [tone, note] = BADGES[fate] ?? ['good', '']
        return (
          <Badge key={agent} tone={tone} title={plain(reason)}>
            {agentInfo(agent).name + note}
          </Badge>
        )
      })}
    </span>
  )
}
