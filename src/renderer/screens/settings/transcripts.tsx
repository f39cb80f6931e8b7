import type { ReactElement } from 'react'
import { StopAndForget } from '../../parts/activity/stop-and-forget'
import { useActivity } from '../../state/activity'
import { go } from '../../state/route'

export function Transcripts(): ReactElement | null {
  const consent = useActivity(({ status }) => status?.consent)
  if (!consent) return null
  return (
    <section aria-labelledby="transcripts-heading">
      <h2 id="transcripts-heading">Transcripts</h2>
      <div className="card">
        <div className="line-up">
          <p className="spacer">
            {consent === 'given'
              ? 'Foreword reads your agents’ transcripts for Activity. It collects no prompts, replies or tool output.'
              : 'Foreword does not read your agents’ transcripts.'}
          </p>
          {consent === 'given' ? (
            <StopAndForget />
          ) : (
            <button className="button" onClick={() => go({ screen: 'activity' })}>
              See what it would collect
            </button>
          )}
        </div>
      </div>
    </section>
  )
}
