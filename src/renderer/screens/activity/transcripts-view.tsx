import type { ReactElement } from 'react'
import type { PassedOver } from '../../../core'
import type { ActivityStatus } from '../../../shared/activity'
import { covered } from '../../parts/activity/words'
import { when } from '../../ui/when'
import { loadActivity } from '../../state/activity'
import { call } from '../../state/api'
import { agentInfo, notifyOfFailure, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { count, list, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { useAction } from '../../ui/use-action'

const PASSED_OVER: Record<keyof PassedOver, string> = {
  unknown: 'Records of a kind that Foreword does not know',
  malformed: 'Damaged lines',
  oversized: 'Lines too long to read',
  unfinished: 'Half-written last lines',
  unreadable: 'Files that cannot be opened',
}

/** What was read, and what was not. */
export function TranscriptsView({ status }: { status: ActivityStatus }): ReactElement {
  const { transcripts, coverage, readAt, reading, passedOver, sources, unread } = status
  const others = useApp((state) => state.agents).filter(({ id }) =>
    [...sources, ...unread].every(({ agent }) => agent !== id),
  )
  return (
    <div className="page transcripts" role="region" aria-label="Transcripts" tabIndex={0}>
      <section aria-labelledby="read-heading">
        <h2 id="read-heading">What was read</h2>
        <div className="card">
          <div className="line-up">
            <b>{count(transcripts, 'transcript')}</b>
            <span className="faint clip">
              {coverage.runs > 0 ? covered(coverage) : 'No runs'}
              {reading ? ' · Reading…' : readAt && ` · Last read: ${when(readAt)}`}
            </span>
            <span className="spacer" />
            <ReadAgain />
          </div>
        </div>
      </section>
      <section aria-labelledby="passed-heading">
        <h2 id="passed-heading">Skipped</h2>
        <ul className="card">
          {(Object.keys(PASSED_OVER) as (keyof PassedOver)[]).map((why) => (
            <li key={why} className={`line-up ${passedOver[why] === 0 ? 'faint' : ''}`}>
              {PASSED_OVER[why]} <span className="spacer" /> {number(passedOver[why])}
            </li>
          ))}
        </ul>
      </section>
      <Sources title="Where Foreword looks" sources={sources} />
      <section aria-labelledby="unread-heading">
        <h2 id="unread-heading">Not read</h2>
        <ul className="card">
          {unread.map(({ agent, reason }) => (
            <li key={agent} className="agent-line">
              {agentInfo(agent).name}
              <span className="faint">
                <Prose>{reason}</Prose>
              </span>
            </li>
          ))}
          {others.length > 0 && (
            <li className="faint">Foreword has no reader for {list(others.map(({ name }) => name))}.</li>
          )}
        </ul>
      </section>
    </div>
  )
}

export function Sources({ title, sources }: { title: string; sources: ActivityStatus['sources'] }): ReactElement {
  return (
    <section aria-labelledby="sources-heading">
      <h2 id="sources-heading">{title}</h2>
      <ul className="card">
        {sources.map(({ agent, folders }) => (
          <li key={agent} className="agent-line">
            {agentInfo(agent).name}
            <div className="stack">
              {folders.map((folder) => (
                <PathText key={folder} isFaint>
                  {fromHome(folder)}
                </PathText>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </section>
  )
}

export function ReadAgain(): ReactElement {
  const { run, isBusy } = useAction()
  const read = (): Promise<void> =>
    call('activity.read', {}, { showsOwnProgress: true }).then(loadActivity, notifyOfFailure)
  return (
    <button className="button" aria-busy={isBusy} onClick={() => isBusy || run(read)}>
      Read what is new
    </button>
  )
}
