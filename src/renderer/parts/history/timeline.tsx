import { useState, type ComponentProps, type ReactElement } from 'react'
import type { Version } from '../../../shared/history'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { showAsItWas } from '../../state/preview'
import { useAnswer } from '../../state/use-answer'
import { showDialog } from '../../ui/dialogs'
import { Prose } from '../../ui/prose'
import { staleProps } from '../../ui/stale'
import { review } from '../changes/review'
import { askToAllow } from './allow'
import { Compare } from './compare'
import { VersionMarks } from './version-marks'
import { when } from '../../ui/when'
import './history.css'

const PAGE = 50
const MOST = 5000

interface Props {
  path: string
  /** Where to preview an older version. */
  folder?: string
  editor?: () => ComponentProps<typeof Compare>['editor']
}

/** One file's versions. */
export function Timeline({ path, folder, editor }: Props): ReactElement {
  const [limit, setLimit] = useState(PAGE)
  const [chosen, setChosen] = useState<string>()
  const { value, earlier, error, isPending } = useAnswer('history.timeline', { path, limit }, 'history.changed')
  const page = value ?? earlier
  const restore = (version: string): void => attempt(review(call('history.planRestore', { path, version })))

  function actions(version: Version, isLatest: boolean): ReactElement {
    const { previous, state, kind, time } = version
    return (
      <div className="line-up wraps version-actions">
        <button
          className="button"
          onClick={() => showDialog(<Compare path={path} version={version} editor={editor?.()} />)}
        >
          Compare
        </button>
        {(!isLatest || kind === 'foreign') && state !== 'absent' && (
          <button className="button" onClick={() => restore(version.version)}>
            Restore
          </button>
        )}
        {previous && (isLatest || kind === 'outside') && (
          <button className="button" onClick={() => restore(previous)}>
            Restore the version before
          </button>
        )}
        {folder && (
          <button
            className="button"
            onClick={() => showAsItWas(folder, { path, version: version.version, when: when(time) })}
          >
            Preview as it was
          </button>
        )}
      </div>
    )
  }
  return (
    <ul className="timeline" aria-label="Versions" {...staleProps(isPending)}>
      {error && (
        <li className="error">
          <Prose>{error}</Prose>
        </li>
      )}
      {page?.notKept && (
        <li className="not-kept">
          {page.isUnconfirmed
            ? 'This file is outside its project, so its text is not kept.'
            : 'The text on the disk is not among these versions.'}
          {page.isUnconfirmed && (
            <button className="button" onClick={() => askToAllow(path)}>
              Keep its history…
            </button>
          )}
        </li>
      )}
      {page?.items.length === 0 && !page.notKept && (
        <li className="faint">No versions yet. Each save and each outside change will be kept.</li>
      )}
      {page?.items.map((version, index) => (
        <li key={version.version}>
          <button
            className="version stack"
            aria-expanded={chosen === version.version}
            onClick={() => setChosen(chosen === version.version ? undefined : version.version)}
          >
            <b className="clip">
              <Prose>{version.summary}</Prose>
            </b>
            <span className="line-up">
              <span className="faint">{when(version.time, { withSeconds: true })}</span>
              <span className="spacer" />
              <VersionMarks version={version} />
            </span>
          </button>
          {chosen === version.version && actions(version, index === 0)}
        </li>
      ))}
      {page?.next && limit < MOST && (
        <li>
          <button className="button plain" onClick={() => setLimit(Math.min(MOST, limit * 3))}>
            Show older versions
          </button>
        </li>
      )}
    </ul>
  )
}
