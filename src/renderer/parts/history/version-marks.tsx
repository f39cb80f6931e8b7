import type { ReactElement } from 'react'
import type { Version } from '../../../shared/history'
import { Badge } from '../../ui/badge'

export function VersionMarks({ version: { state, added, removed, isShrunk } }: { version: Version }): ReactElement {
  if (state !== 'file')
    return <Badge tone={state === 'link' ? 'info' : 'bad'}>{state === 'link' ? 'link' : 'not there'}</Badge>
  return (
    <>
      {isShrunk && <Badge tone="bad">lost most of its text</Badge>}
      <small className="mono faint">
        +{added} −{removed}
      </small>
    </>
  )
}
