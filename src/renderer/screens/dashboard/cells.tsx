import type { ReactElement } from 'react'
import type { Cell } from '../../../core'
import { PERSONAL, type ProjectSummary } from '../../../shared/projects'
import { TallyBadge } from '../../parts/findings/severity'
import { agentInfo } from '../../state/app'
import { baseName, relativeTo } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { projectName, showProject } from '../../state/projects'
import { Badge } from '../../ui/badge'
import { compact, count } from '../../ui/format'

interface Props {
  project: string
  agent: string
  cell: Cell
  files: number
  /** The tokens that fill the bar. */
  most: number
}

export function ProjectCell({ project, agent, cell, files, most }: Props): ReactElement {
  const { tokens, personalTokens, reached, cutIn } = cell
  // Guidance in a folder above the project counts too.
  const isNothing = reached === 0 && !tokens
  const description = [
    `${agentInfo(agent).name} in ${baseName(project)}: ${isNothing ? 'nothing' : `${reached} of ${count(files, 'file')}`}`,
    tokens !== undefined && `about ${count(tokens, 'token')} at the start`,
    personalTokens && `${personalTokens} more from personal files`,
    cutIn && `cut ${cutIn === project ? 'at the root' : `in ${relativeTo(project, cutIn)}`}`,
  ]
    .filter(Boolean)
    .join(', ')
  return (
    <button className="cell" title={description} onClick={() => showFolder(cutIn ?? project, agent)}>
      <span className="spoken">{description}:</span>
      {isNothing ? (
        <Badge tone={files > 0 ? 'bad' : 'quiet'}>nothing</Badge>
      ) : (
        <>
          <span className="line-up">
            {cutIn ? <Badge tone="warn">{compact(tokens ?? 0)} · cut</Badge> : tokens !== undefined && compact(tokens)}
          </span>
          <span className="line-up">
            {tokens !== undefined && (
              <span className="meter">
                <span style={{ width: `${(100 * tokens) / most}%` }} />
              </span>
            )}
            <small className="faint">
              {reached}/{files}
            </small>
          </span>
        </>
      )}
    </button>
  )
}

export function PersonalCell({ cell: { personalTokens, reached, cutIn } }: { cell: Cell }): ReactElement {
  return (
    <button className="cell" onClick={() => showProject(PERSONAL)}>
      {cutIn ? (
        <Badge tone="warn">{compact(personalTokens ?? 0)} · cut</Badge>
      ) : personalTokens ? (
        compact(personalTokens)
      ) : (
        <span className="faint">{reached > 0 ? count(reached, 'file') : 'none'}</span>
      )}
    </button>
  )
}

export function FindingsCell({ project, summary }: { project: string; summary?: ProjectSummary }): ReactElement {
  const total = (summary?.findings?.errors ?? 0) + (summary?.findings?.warnings ?? 0)
  return (
    <td>
      {total > 0 && (
        <button
          className="cell"
          aria-label={`${count(total, 'finding')} in ${projectName(project)}`}
          onClick={() => showProject(project)}
        >
          <TallyBadge tally={summary?.findings} />
        </button>
      )}
    </td>
  )
}
