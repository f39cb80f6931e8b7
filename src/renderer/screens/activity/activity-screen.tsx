import type { ReactElement } from 'react'
import type { ActivityStatus } from '../../../shared/activity'
import { useStartProjects } from '../../parts/activity/start-projects'
import { StopAndForget } from '../../parts/activity/stop-and-forget'
import { covered } from '../../parts/activity/words'
import { loadActivity, useActivity } from '../../state/activity'
import { agentInfo } from '../../state/app'
import { fromHome } from '../../state/paths'
import { Choice } from '../../ui/choice'
import { EmptyState } from '../../ui/empty-state'
import { list, size } from '../../ui/format'
import { Select } from '../../ui/select'
import { Consent } from './consent'
import { RunsView } from './runs-view'
import { choose, filterOf, PERIODS, useChoices, VIEWS } from './store'
import { ReadAgain, TranscriptsView } from './transcripts-view'
import { UseView } from './use-view'
import './activity-screen.css'

export function ActivityScreen(): ReactElement {
  const { status, error } = useActivity()
  const view = useChoices((state) => state.view)
  const isAllowed = status?.consent === 'given'
  return (
    <>
      <header className="toolbar">
        <h1>Activity</h1>
        {isAllowed && (
          <>
            <Choice label="View" options={VIEWS} value={view} onChange={(next) => choose({ view: next })} />
            {status.coverage.runs > 0 && <span className="faint clip">{covered(status.coverage)} in all</span>}
            <span className="spacer" />
            <StopAndForget />
          </>
        )}
      </header>
      {error && (
        <EmptyState
          title="Activity cannot be shown"
          isError
          actions={
            <button className="button" onClick={loadActivity}>
              Try again
            </button>
          }
        >
          {error}
        </EmptyState>
      )}
      {status && (isAllowed ? <Views status={status} /> : <Consent status={status} />)}
    </>
  )
}

function Views({ status }: { status: ActivityStatus }): ReactElement {
  const choices = useChoices()
  const { reading, error, coverage, sources } = status
  const filter = filterOf(choices)
  const hasRuns = coverage.runs > 0
  return (
    <>
      {error && (
        <div className="banner bad" role="alert">
          <p>The transcripts could not be read. {error}</p>
          <ReadAgain />
        </div>
      )}
      {choices.view === 'transcripts' ? (
        <TranscriptsView status={status} />
      ) : hasRuns ? (
        <>
          <Filters status={status} />
          {choices.view === 'runs' ? <RunsView filter={filter} /> : <UseView filter={filter} />}
        </>
      ) : reading ? (
        <EmptyState title="Reading your transcripts" actions={<Reading {...reading} />}>
          You can go on working. Next time, only what is new is read.
        </EmptyState>
      ) : (
        <EmptyState
          title="No run was found"
          actions={
            <button className="button" onClick={() => choose({ view: 'transcripts' })}>
              See where Foreword looks
            </button>
          }
        >
          {`Foreword reads the transcripts of ${list(sources.map(({ agent }) => agentInfo(agent).name))}. Start one of them and send a message, and the run shows here when you come back.`}
        </EmptyState>
      )}
    </>
  )
}

function Filters({ status: { sources, reading } }: { status: ActivityStatus }): ReactElement {
  const { period, agent, folder } = useChoices()
  const folders = new Set([...useStartProjects().keys(), ...(folder ? [folder] : [])])
  return (
    <div className="filters">
      <Choice label="Period" options={PERIODS} value={period} onChange={(next) => choose({ period: next })} />
      <Select
        label="Agent"
        options={[['', 'All agents'], ...sources.map((each) => [each.agent, agentInfo(each.agent).name] as const)]}
        value={agent}
        onChange={(next) => choose({ agent: next })}
      />
      <Select
        label="Project"
        options={[['', 'All projects'], ...[...folders].map((path) => [path, fromHome(path)] as const)]}
        value={folder}
        onChange={(next) => choose({ folder: next })}
      />
      <span className="spacer" />
      {reading && <Reading {...reading} />}
    </div>
  )
}

function Reading({ done, total }: { done: number; total: number }): ReactElement {
  return (
    <div className="call-progress reading">
      <div>
        <small className="faint">
          {total > 0 ? `Read ${size(done)} of ${size(total)}` : 'Looking for transcripts…'}
        </small>
        <progress aria-label="Reading transcripts" value={total > 0 ? done : undefined} max={total || undefined} />
      </div>
    </div>
  )
}
