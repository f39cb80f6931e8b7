import isEqual from 'fast-deep-equal'
import { useState, type ReactElement } from 'react'
import type { Match, Preview } from '../../../core'
import { useActivity, useActivityAnswer } from '../../state/activity'
import { showDialog } from '../../ui/dialogs'
import { plain } from '../../ui/format'
import { MatchIcon } from './match'
import { RunDialog } from './run-dialog'
import { yourRun } from './words'

const VERBS: Record<Match, string> = {
  confirmed: 'Matches',
  'changed-since': 'Changed since',
  differs: 'Differs from',
  unknown: 'Not compared with',
}

/** How a column stands to the agent's last run in its folder. With no folder, it only keeps the line's room. */
export function LastRun({ preview: { agent, segments }, cwd }: { preview: Preview; cwd?: string }): ReactElement {
  // Other text gets a new `Verdict`, so that what was said of the old text is never beside it.
  const [shown, setShown] = useState({ segments, turn: 0 })
  if (shown.segments !== segments) setShown({ segments, turn: shown.turn + Number(!isEqual(shown.segments, segments)) })
  return <p className="last-run">{cwd && <Verdict key={shown.turn} agent={agent} cwd={cwd} />}</p>
}

function Verdict({ agent, cwd }: { agent: string; cwd: string }): ReactElement | string | undefined {
  const isRead = useActivity(({ status }) => status?.sources.some((source) => source.agent === agent))
  const isReading = useActivity(({ status }) => status?.reading !== undefined)
  const question = isRead ? { cwd, agents: [agent] } : undefined
  const { value, error } = useActivityAnswer('activity.latest', question, ['preview.stale'])
  const run = value?.[0]
  if (!isRead) return 'Its transcripts are not read'
  if (error) return <span title={error}>Your last run cannot be compared</span>
  if (!run) return value && (isReading ? 'Reading transcripts…' : 'No run was found in this folder')
  const sentence = `${VERBS[run.match]} ${yourRun(run)}`
  return (
    <button
      className="link line-up"
      data-match={run.match}
      title={`${sentence}. ${plain(run.reason)}`}
      onClick={() => showDialog(<RunDialog run={run} />)}
    >
      <MatchIcon match={run.match} />
      <span className="clip">{sentence}</span>
    </button>
  )
}
