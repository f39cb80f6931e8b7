import { useState, type ReactElement } from 'react'
import type { FileChange } from '../../../shared/projects'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { pathInProject, projectName, useProjects } from '../../state/projects'
import { Badge, type Tone } from '../../ui/badge'
import { showDialog } from '../../ui/dialogs'
import { count, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { ChangeDialog } from './change-dialog'

const TONES: Record<FileChange['kind'], Tone> = { added: 'good', edited: 'info', deleted: 'bad' }
// So that the findings below stay in view.
const FIRST_SHOWN = 5

export function Changes(): ReactElement {
  const { changes, changeCount } = useProjects()
  const [showsAll, setShowsAll] = useState(false)
  const shown = showsAll ? changes : changes.slice(0, FIRST_SHOWN)
  return (
    <section className="changes" aria-labelledby="changes-heading">
      <h2 id="changes-heading">Changed since you last looked</h2>
      {changeCount === 0 ? (
        <p className="faint">Nothing has changed outside Foreword.</p>
      ) : (
        <>
          <ul>
            {shown.map((change, index) => (
              <li key={change.kind + change.path}>
                <button
                  className="line-up"
                  title="Show what has changed"
                  onClick={() => showDialog(<ChangeDialog changes={changes} first={index} />)}
                >
                  <Badge tone={TONES[change.kind]}>{change.kind}</Badge>
                  <span className="stack">
                    <PathText>{pathInProject(change)}</PathText>
                    <small className="faint clip">
                      {projectName(change.project)}
                      {change.links && ` · and ${count(change.links.length, 'link')} to it`}
                    </small>
                  </span>
                </button>
              </li>
            ))}
          </ul>
          <div className="line-up">
            <button className="button" onClick={() => attempt(call('projects.markSeen', null))}>
              Mark seen
            </button>
            {changes.length > shown.length && (
              <button className="button plain" onClick={() => setShowsAll(true)}>
                {number(changeCount - shown.length)} more…
              </button>
            )}
            {showsAll && changeCount > changes.length && (
              <span className="faint">and {count(changeCount - changes.length, 'more file')}</span>
            )}
          </div>
        </>
      )}
    </section>
  )
}
