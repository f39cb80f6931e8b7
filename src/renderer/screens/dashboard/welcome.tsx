import type { ReactElement } from 'react'
import { AddButtons } from '../../parts/projects/add-buttons'
import { Location } from '../../parts/projects/location'
import { agentInfo, useApp } from '../../state/app'
import { go } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { list } from '../../ui/format'
import { StartProjects } from './start-projects'

/** The dashboard before there are any projects. */
export function Welcome(): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const { value: environment } = useAnswer('settings.environment', null, 'settings.changed')
  const { value: locations } = useAnswer('personal.locations', { agents })
  const found = Object.keys(environment?.installed ?? {})
  const present = locations?.filter(({ files }) => files.length > 0)
  return (
    <div className="page welcome">
      <section>
        <h1>See what your coding agents really read</h1>
        <p className="faint">
          Each agent reads different guidance files, and cuts or drops them without telling you. Add your projects to
          see which text reaches which agent. Foreword runs nothing in them, and changes nothing unless you ask.
        </p>
        <div className="line-up">
          <AddButtons main="find" />
          <span className="faint">or drop folders on this window</span>
        </div>
      </section>
      <StartProjects />
      <section aria-labelledby="found-heading">
        <h2 id="found-heading">Agents on this machine</h2>
        <div className="card">
          <div className="line-up wraps">
            {found.map((id) => (
              <Badge key={id} tone="info">
                {agentInfo(id).name}
              </Badge>
            ))}
            {environment && found.length === 0 && (
              <span className="faint">
                None was found. Foreword shows {list(agents.map((id) => agentInfo(id).name)) || 'none'}.
              </span>
            )}
            <span className="spacer" />
            <button className="button plain" onClick={() => go({ screen: 'settings' })}>
              Choose agents
            </button>
          </div>
        </div>
      </section>
      <section aria-labelledby="personal-heading">
        <h2 id="personal-heading">Your personal files</h2>
        <ul className="card">
          {present?.map((location) => (
            <Location key={location.path} location={location} />
          ))}
          {present?.length === 0 && (
            <li className="faint">You have none yet. A personal file applies to every project.</li>
          )}
        </ul>
      </section>
    </div>
  )
}
