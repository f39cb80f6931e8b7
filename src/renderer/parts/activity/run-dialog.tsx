import { useEffect, useState, type ReactElement } from 'react'
import type { LineDiff, RunSummary } from '../../../core'
import { useActivityAnswer, useHasConsent } from '../../state/activity'
import { agentInfo, attempt } from '../../state/app'
import { fromHome, relativeTo } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { openFile } from '../../state/route'
import { call } from '../../state/api'
import { CopyButton } from '../../ui/copy-button'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { Prose } from '../../ui/prose'
import { when } from '../../ui/when'
import { DiffRows } from '../code/diff-rows'
import { MatchBadge } from './match'

const MAX_LINKS = 4

/** Why a run has its verdict, and where it differs from the preview. */
export function RunDialog({ run }: { run: RunSummary }): ReactElement {
  const { id, agent, version, cwd, time } = run
  const { value: detail, error } = useActivityAnswer('activity.run', { id }, ['preview.stale'])
  const hasConsent = useHasConsent()
  useEffect(() => {
    if (!hasConsent) closeDialog()
  }, [hasConsent])

  async function preview(): Promise<void> {
    const folder = await call('folders.open', { typed: cwd })
    closeDialog()
    showFolder(folder, agent)
  }
  function open(path: string): void {
    closeDialog()
    openFile(path)
  }
  const diff = detail?.diff?.rows.some(({ isSame }) => !isSame) ? detail.diff : undefined
  // The others are folders, and settings, which may hold keys.
  const files = detail?.run.changed?.filter((path) => /\.md$/i.test(path)).slice(0, MAX_LINKS)
  const actions = (
    <>
      {detail?.report && <CopyButton text={detail.report} label="Copy as a bug report" showsLabel />}
      <button type="button" className="button" onClick={() => attempt(preview())}>
        Preview this folder
      </button>
    </>
  )
  return (
    <Dialog
      title={`${agentInfo(agent).name} in \`${fromHome(cwd)}\``}
      about={`${when(time)}${version ? ` · version ${version}` : ''}`}
      size={diff ? 'large' : 'medium'}
      actions={actions}
      cancel="Close"
      error={error}
      onClose={closeDialog}
    >
      {!detail && !error && <p className="faint">Comparing…</p>}
      {detail && (
        <p>
          <MatchBadge match={detail.run.match} /> <Prose>{detail.run.reason}</Prose>
        </p>
      )}
      {!!files?.length && (
        <div className="line-up wraps">
          {files.map((path) => (
            <button key={path} type="button" className="button" onClick={() => open(path)}>
              Open <code>{relativeTo(cwd, path)}</code>
            </button>
          ))}
        </div>
      )}
      {diff && <RunDiff diff={diff} cwd={cwd} />}
      {detail?.report && (
        <details className="run-report">
          <summary className="faint">
            The bug report has none of your text or paths, and Foreword sends it nowhere
          </summary>
          <pre className="exact-block mono">{detail.report}</pre>
        </details>
      )}
    </Dialog>
  )
}

function RunDiff({ diff, cwd }: { diff: LineDiff; cwd: string }): ReactElement {
  const [showsAll, setShowsAll] = useState(false)
  return (
    <div className="run-diff">
      <div className="diff-sides">
        <div>Sent in this run</div>
        <div>
          The preview now
          {diff.gaveUp && <small className="faint">Too different to compare line by line</small>}
        </div>
      </div>
      <DiffRows
        rows={diff.rows}
        label="Differences between the run and the preview"
        project={cwd}
        showsAll={showsAll}
        onShowAll={() => setShowsAll(true)}
      />
    </div>
  )
}
