import type { ReactElement } from 'react'
import type { FileChange } from '../../../shared/projects'
import { FileLink } from '../../parts/projects/file-link'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { pathInProject, projectName, useProjects } from '../../state/projects'
import { Badge, type Tone } from '../../ui/badge'
import { count } from '../../ui/format'

const TONES: Record<FileChange['kind'], Tone> = { added: 'good', edited: 'info', deleted: 'bad' }

export function Changes(): ReactElement {
  const { changes, changeCount } = useProjects()
  return (
    <section className="changes" aria-labelledby="changes-heading">
      <div className="line-up">
        <h2 id="changes-heading" className="clip">
          Changed since you last looked
        </h2>
        <span className="spacer" />
        {changeCount > 0 && (
          <button className="button plain" onClick={() => attempt(call('projects.markSeen', null))}>
            Mark seen
          </button>
        )}
      </div>
      {changeCount === 0 && <p className="faint">Nothing. Guidance that is edited, added or deleted shows here.</p>}
      <ul>
        {changes.map((change) => (
          <li key={change.project + change.path} className="line-up">
            <Badge tone={TONES[change.kind]}>{change.kind}</Badge>
            <span className="clip owner">{projectName(change.project)}</span>
            <FileLink path={change.path}>{pathInProject(change)}</FileLink>
          </li>
        ))}
      </ul>
      {changeCount > changes.length && <p className="faint">and {count(changeCount - changes.length, 'more file')}</p>}
    </section>
  )
}
