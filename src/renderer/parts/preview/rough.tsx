import type { ReactElement } from 'react'
import { ROUGH } from '../../../shared/context'

/** Follows each figure of an agent whose text is not known. */
export function Rough({ of }: { of: { isRough?: boolean } | undefined }): ReactElement | null {
  if (!of?.isRough) return null
  return (
    <small className="faint" title={ROUGH}>
      {' '}
      rough
    </small>
  )
}
