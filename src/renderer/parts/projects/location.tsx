import type { ReactElement } from 'react'
import type { PersonalLocation } from '../../../core'
import { agentInfo, useApp } from '../../state/app'
import { fromHome, relativeTo } from '../../state/paths'
import { Badge } from '../../ui/badge'
import { count, list, size } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { FileLink } from './file-link'
import { Readers } from './readers'
import './projects.css'

const MAX_FILES_IN_FOLDER = 12

export function Location({ location }: { location: PersonalLocation }): ReactElement {
  const { path, kind, role, agents, isPresent, link, copyOf, files } = location
  const [own] = kind === 'file' ? files : []
  const inside = kind === 'file' ? [] : files
  const mine = useApp(({ settings }) => settings.agents).filter((id) => agents.includes(id))
  const agentNames = (mine.length > 0 ? mine : agents).map((id) => agentInfo(id).name)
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
        <span className="faint">{`${list(agentNames)} look${agentNames.length === 1 ? 's' : ''} here`}</span>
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
