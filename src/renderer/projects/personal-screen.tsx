import { useState, type ReactElement } from 'react'
import type { PersonalLocation } from '../../core'
import { PERSONAL } from '../../shared/projects'
import { fromHome, relativeTo } from '../app/paths'
import { agentInfo, attempt, useApp } from '../app/store'
import { editPersonalFile } from '../editor/open-file'
import { share } from '../findings/fix-buttons'
import { ProjectFindings } from '../findings/project-findings'
import { Badge } from '../ui/badge'
import { Choice } from '../ui/choice'
import { count, list, size } from '../ui/format'
import { PathText } from '../ui/path-text'
import { useAnswer } from '../ui/use-answer'
import { FileLink } from './file-link'
import { Readers } from './readers'
import './projects.css'

const MAX_FILES_IN_FOLDER = 12

const GROUPS: Record<string, [about: string, holds: (location: PersonalLocation) => boolean]> = {
  Guidance: [
    'These apply to every project.',
    ({ kind, role }) => kind === 'rules' || (kind === 'file' && role !== 'settings'),
  ],
  'Skills and commands': [
    'These are offered in every project.',
    ({ kind }) => kind === 'skills' || kind === 'commands',
  ],
  Settings: ['These change what the agents read.', ({ role }) => role === 'settings'],
}

export function PersonalScreen(): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const [whose, setWhose] = useState<'mine' | 'all'>('mine')
  const { value: all = [], isPending } = useAnswer('personal.locations', { agents })
  const shown = all
    .filter((each) => whose === 'all' || each.files.length > 0 || each.agents.some((id) => agents.includes(id)))
    .sort((a, b) => Number(b.isPresent) - Number(a.isPresent))
  return (
    <>
      <header className="toolbar" data-busy={isPending}>
        <h1>Personal files</h1>
        <span className="spacer" />
        <Choice
          label="Whose places"
          options={{ mine: 'My agents', all: 'All agents' }}
          value={whose}
          onChange={setWhose}
        />
        <button className="button" onClick={() => share(PERSONAL)}>
          Share with all agents
        </button>
        <button className="button primary" onClick={() => attempt(editPersonalFile())}>
          Edit my personal file
        </button>
      </header>
      <div className="page">
        <ProjectFindings project={PERSONAL} />
        {Object.entries(GROUPS).map(
          ([title, [about, holds]]) =>
            shown.some(holds) && (
              <section key={title} aria-label={title}>
                <h2>{title}</h2>
                <p className="faint">{about}</p>
                <ul className="card">
                  {shown.filter(holds).map((location) => (
                    <Location key={location.path} location={location} />
                  ))}
                </ul>
              </section>
            ),
        )}
      </div>
    </>
  )
}

export function Location({ location }: { location: PersonalLocation }): ReactElement {
  const { path, kind, role, agents, isPresent, link, copyOf, files } = location
  const [own] = kind === 'file' ? files : []
  const inside = kind === 'file' ? [] : files
  const mine = useApp(({ settings }) => settings.agents).filter((id) => agents.includes(id))
  const lookers = (mine.length > 0 ? mine : agents).map((id) => agentInfo(id).name)
  return (
    <li className="location" data-present={isPresent}>
      <div className="line-up">
        {kind === 'file' && role !== 'settings' ? (
          <FileLink path={path}>{fromHome(path)}</FileLink>
        ) : (
          <PathText>{fromHome(path) + (kind === 'file' ? '' : '/')}</PathText>
        )}
        {!isPresent && <Badge tone="quiet">not there</Badge>}
        {link && (
          <Badge tone={own && own.size === undefined ? 'bad' : 'info'} title={link}>
            link to {fromHome(own?.realPath ?? link)}
          </Badge>
        )}
        {copyOf && <Badge tone="warn">copy of {fromHome(copyOf)}</Badge>}
        {own?.size !== undefined && <small className="faint">{size(own.size)}</small>}
      </div>
      {own ? (
        <Readers readers={own.readers} />
      ) : (
        <span className="faint">{`${list(lookers)} look${lookers.length === 1 ? 's' : ''} here`}</span>
      )}
      {inside.slice(0, MAX_FILES_IN_FOLDER).flatMap((file) => [
        <div key={file.path} className="line-up inner">
          <FileLink path={file.path}>{relativeTo(path, file.path)}</FileLink>
        </div>,
        <Readers key={`readers of ${file.path}`} readers={file.readers} />,
      ])}
      {inside.length > MAX_FILES_IN_FOLDER && (
        <span className="faint inner">and {count(inside.length - MAX_FILES_IN_FOLDER, 'more file')}</span>
      )}
    </li>
  )
}
