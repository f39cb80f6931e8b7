import { useState, type ReactElement } from 'react'
import { create } from 'zustand'
import type { JournalEntry, Version } from '../../../shared/history'
import { review, undo } from '../../parts/changes/review'
import { Compare } from '../../parts/history/compare'
import { VersionMarks } from '../../parts/history/version-marks'
import { upTo } from '../../state/address-fields'
import { keepInAddress } from '../../state/route'
import { when } from '../../ui/when'
import { FileLink } from '../../parts/projects/file-link'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { count } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { ScreenHeader } from '../../ui/screen-header'
import { staleProps } from '../../ui/stale'
import { FirstSeen } from './first-seen'
import '../../parts/history/history.css'

const PAGE = 50
const MOST = 5000
const FILES_SHOWN = 4

const useShown = create(() => ({ limit: PAGE }))
keepInAddress(['history'], useShown, { limit: upTo(MOST) })

export function HistoryScreen(): ReactElement {
  const { limit } = useShown()
  const { value, earlier, error, isPending } = useAnswer('history.journal', { limit }, 'history.changed')
  const page = value ?? earlier
  return (
    <>
      <ScreenHeader isBusy={isPending}>
        <h1>History</h1>
        <span className="faint clip">Every save, and every change made outside Foreword</span>
        <span className="spacer" />
        <button className="button" onClick={() => undo()}>
          Undo the last change
        </button>
      </ScreenHeader>
      {error && (
        <EmptyState title="History cannot be read" isError>
          {error}
        </EmptyState>
      )}
      {page?.items.length === 0 && (
        <EmptyState title="Nothing yet">
          Add a project, and Foreword keeps each version of its guidance from then on.
        </EmptyState>
      )}
      {!!page?.items.length && (
        <div className="page" {...staleProps(isPending)}>
          <section aria-label="Changes">
            <ul className="card">
              {page.items.map((entry) =>
                entry.kind === 'first-seen' && entry.versions.length > 1 ? (
                  <FirstSeen key={entry.versions[0]?.version} entry={entry} />
                ) : (
                  <Entry key={entry.id} entry={entry} />
                ),
              )}
            </ul>
            {page.next && limit < MOST && (
              <button className="button plain" onClick={() => useShown.setState({ limit: Math.min(MOST, limit * 3) })}>
                Show older changes
              </button>
            )}
          </section>
        </div>
      )}
    </>
  )
}

function Entry({ entry: { id, time, summary, versions, canUndo } }: { entry: JournalEntry }): ReactElement {
  const [showsAll, setShowsAll] = useState(versions.length <= FILES_SHOWN + 1)
  return (
    <li className="entry">
      <div className="line-up">
        <b className="clip">
          <Prose>{summary}</Prose>
        </b>
        <span className="faint time">{when(time)}</span>
        <span className="spacer" />
        {canUndo && (
          <button className="button plain" onClick={() => undo(id)}>
            Undo
          </button>
        )}
      </div>
      {versions.slice(0, showsAll ? undefined : FILES_SHOWN).map((version) => (
        <FileLine key={version.version} version={version} />
      ))}
      {!showsAll && (
        <button className="link faint" onClick={() => setShowsAll(true)}>
          and {count(versions.length - FILES_SHOWN, 'more file')}
        </button>
      )}
    </li>
  )
}

function FileLine({ version }: { version: Version }): ReactElement {
  const { path, previous, kind, state } = version
  return (
    <div className="line-up">
      <FileLink path={path}>{fromHome(path)}</FileLink>
      <VersionMarks version={version} />
      <span className="spacer" />
      {previous && kind !== 'saved' && (
        <button
          className="button plain"
          onClick={() => attempt(review(call('history.planRestore', { path, version: previous })))}
        >
          {state === 'absent' ? 'Bring it back' : 'Restore the version before'}
        </button>
      )}
      <button className="button plain" onClick={() => showDialog(<Compare path={path} version={version} />)}>
        Compare
      </button>
    </div>
  )
}
