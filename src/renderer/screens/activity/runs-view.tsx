import type { ReactElement } from 'react'
import type { JudgedRun, Match } from '../../../core'
import { MatchBadge } from '../../parts/activity/match'
import { RunDialog } from '../../parts/activity/run-dialog'
import { covered, MATCHES } from '../../parts/activity/words'
import { when } from '../../ui/when'
import { useActivityAnswer } from '../../state/activity'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { count, number, plain } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Stale } from '../../ui/stale'
import { VirtualTable } from '../../ui/virtual-table'
import { NoRuns } from './no-runs'
import { OverTime } from './over-time'
import { choose, useChoices, type Filter } from './store'

const LIMIT = 10_000

const MEANINGS: Record<Match | 'all', string> = {
  all: 'Each run’s guidance is compared with the preview of its folder.',
  confirmed: 'These runs were sent what the preview shows.',
  'changed-since': 'These runs were sent different text, and a source file has changed since.',
  differs: 'These runs were sent different text, though no source file shows a change.',
  unknown: 'These runs cannot be compared. Each says why.',
}

export function RunsView({ filter }: { filter: Filter }): ReactElement {
  const match = useChoices((state) => state.match)
  const counts = useActivityAnswer('activity.overTime', filter)
  const { value, earlier, error, isPending } = useActivityAnswer('activity.runs', { ...filter, limit: LIMIT }, [
    'preview.stale',
    'projects.changed',
  ])
  const [list, chart] = [value ?? earlier, counts.value ?? counts.earlier]
  if (error ?? counts.error)
    return (
      <EmptyState title="The runs cannot be shown" isError>
        {error ?? counts.error}
      </EmptyState>
    )
  if (counts.value?.length === 0) return <NoRuns />
  const verdicts = (Object.keys(MATCHES) as Match[]).map((each) => [
    each,
    `${number(list?.matches[each] ?? 0)} ${each === 'differs' && list?.matches[each] !== 1 ? 'differ' : MATCHES[each].label}`,
  ])
  return (
    <>
      <Stale when={counts.isPending}>{!!chart?.length && <OverTime counts={chart} days={filter.days} />}</Stale>
      {list ? (
        <Stale when={isPending}>
          <div className="filters">
            <Choice
              label="Verdict"
              options={{ all: 'All', ...Object.fromEntries(verdicts) } as Record<typeof match, string>}
              value={match}
              onChange={(next) => choose({ match: next })}
            />
            <span className="spacer" />
            <span className="faint clip">{covered(list.coverage)}</span>
          </div>
          <RunTable
            runs={list.runs.filter((run) => match === 'all' || run.match === match)}
            note={`${MEANINGS[match]} ${list.runs.length < list.coverage.runs ? `Only the newest ${count(LIMIT, 'run')} are listed.` : ''}`}
          />
        </Stale>
      ) : (
        isPending && <p className="table-note">Comparing each run with its preview…</p>
      )}
    </>
  )
}

function RunTable({ runs, note }: { runs: readonly JudgedRun[]; note: string }): ReactElement {
  const head = ['Time', 'Agent', 'Version', 'Folder', 'Verdict'].map((name) => <th key={name}>{name}</th>)
  return (
    <VirtualTable
      rows={runs}
      rowHeight={34}
      label="Runs"
      className="run-table"
      head={head}
      footer={<p className="table-note">{runs.length > 0 ? note : 'No run has this verdict.'}</p>}
    >
      {(run) => (
        // A click on the button, also by the keyboard, rises to the row.
        <tr key={run.id} onClick={() => showDialog(<RunDialog run={run} />)}>
          <th scope="row">
            <button className="link">{when(run.time)}</button>
          </th>
          <td className="clip">{agentInfo(run.agent).name}</td>
          <td className="clip faint">{run.version ?? '–'}</td>
          <td>
            <div className="line-up">
              <PathText>{fromHome(run.cwd)}</PathText>
            </div>
          </td>
          <td title={plain(run.reason)}>
            <div className="line-up">
              <MatchBadge match={run.match} />
              {run.match !== 'confirmed' && <span className="faint clip why">{plain(run.reason)}</span>}
            </div>
          </td>
        </tr>
      )}
    </VirtualTable>
  )
}
