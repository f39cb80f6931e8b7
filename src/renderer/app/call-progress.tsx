import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { slowCalls } from '../state/api'
import type { SlowCall } from '../state/pending-calls'
import { number } from '../ui/format'
import './call-progress.css'

/** What this page's slow calls are doing. Each can be cancelled. */
export function CallProgress(): ReactElement[] {
  return useStore(slowCalls).map((call) => <Row key={call.request} call={call} />)
}

function Row({ call: { progress, isCancelling, cancel } }: { call: SlowCall }): ReactElement {
  const what = progress?.what ?? 'Working out the change'
  const counted = progress && progress.total > 0 ? progress : undefined
  return (
    <div className="call-progress" role="group" aria-label="Progress">
      <div>
        <div className="line-up">
          <span className="clip" role="status">
            {isCancelling ? 'Cancelling' : what}…
          </span>
          <span className="spacer" />
          {counted && (
            <small className="faint" aria-hidden>
              {number(counted.done)} of {number(counted.total)}
            </small>
          )}
        </div>
        <progress aria-label={what} value={counted?.done} max={counted?.total} />
      </div>
      <button type="button" className="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  )
}
