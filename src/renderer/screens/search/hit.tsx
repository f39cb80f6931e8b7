import type { ReactElement } from 'react'
import type { TextHit } from '../../../shared/projects'
import { pathInProject, projectName } from '../../state/projects'
import { PathText } from '../../ui/path-text'

export function Hit({ hit }: { hit: TextHit }): ReactElement {
  return (
    <span className="hit stack">
      <span className="clip">
        {hit.before}
        <mark>{hit.match}</mark>
        {hit.after}
      </span>
      <span className="line-up faint">
        <small>{projectName(hit.project)}</small>
        <PathText>{`${pathInProject(hit)}:${hit.line}`}</PathText>
      </span>
    </span>
  )
}
