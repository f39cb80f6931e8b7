import type { ReactElement } from 'react'
import { useStartProjects } from '../../parts/activity/start-projects'
import { useActivity } from '../../state/activity'
import { attempt } from '../../state/app'
import { baseName, fromHome } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { addProjects } from '../../state/projects'
import { go } from '../../state/route'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'

const MAX_SHOWN = 5

/** For the welcome screen: where agents are really started. */
export function StartProjects(): ReactElement | null {
  const consent = useActivity(({ status }) => status?.consent)
  const projects = [...useStartProjects()].slice(0, MAX_SHOWN)
  if (consent === 'unasked')
    return (
      <section>
        <button className="link faint" onClick={() => go({ screen: 'activity' })}>
          Activity can list the folders where you start your agents →
        </button>
      </section>
    )
  if (projects.length === 0) return null
  return (
    <section aria-labelledby="started-heading">
      <div className="line-up">
        <h2 id="started-heading">Where you start agents most</h2>
        <span className="spacer" />
        <button className="button" onClick={() => attempt(addProjects(projects.map(([path]) => path)))}>
          Add {count(projects.length, 'project')}
        </button>
      </div>
      <ul className="card">
        {projects.map(([path, runs]) => (
          <li key={path} className="line-up">
            <b>{baseName(path)}</b>
            <PathText isFaint>{fromHome(path)}</PathText>
            <span className="spacer" />
            <small className="faint">{count(runs, 'run')}</small>
            <button className="button plain" aria-label={`Preview ${baseName(path)}`} onClick={() => showFolder(path)}>
              Preview
            </button>
          </li>
        ))}
      </ul>
    </section>
  )
}
