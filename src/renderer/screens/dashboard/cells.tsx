import type { ReactElement } from 'react'
import type { Cell } from '../../../core'
import { PERSONAL, type ProjectSummary } from '../../../shared/projects'
import { TallyBadge } from '../../parts/findings/severity'
import { Rough } from '../../parts/preview/rough'
import { describeStartup, PartsBar } from '../../parts/preview/startup'
import { agentInfo } from '../../state/app'
import { baseName, relativeTo } from '../../state/paths'
import { showFindingsOf } from '../../state/findings-filter'
import { showFolder } from '../../state/preview'
import { projectName, showProject } from '../../state/projects'
import { Badge } from '../../ui/badge'
import { count, number } from '../../ui/format'

interface Props {
  project: string
  agent: string
  cell: Cell
  /** The tokens that fill the bar. */
  most: number
}

/** An index that an earlier version stored has no start-up cost until the project is looked at again. */
const figureOf = ({ startup }: Cell): string => (startup ? number(startup.total) : '…')

export function ProjectCell({ project, agent, cell, most }: Props): ReactElement {
  const { startup, misses, cutIn } = cell
  const subject = `${agentInfo(agent).name} in ${baseName(project)}`
  const where = cutIn && (cutIn === project ? 'at the root' : `in ${relativeTo(project, cutIn)}`)
  const missed = misses && `misses ${misses === 'all' ? 'all files' : count(misses, 'file')}`
  return (
    <div className="project-cell">
      <div className="line-up">
        <button
          className="cell"
          aria-label={`${subject}, tokens at the start: ${figureOf(cell)}${startup?.isRough ? ' rough' : ''}`}
          title={describeStartup(startup)}
          onClick={() => showFolder(project, agent)}
        >
          <span className={startup ? undefined : 'faint'}>
            {figureOf(cell)}
            <Rough of={startup} />
          </span>
          {startup && <PartsBar parts={startup.parts} most={most} />}
        </button>
        {cutIn && (
          <button
            className="link"
            aria-label={`${subject}: text is cut ${where}`}
            title={`A limit cuts text ${where}`}
            onClick={() => showFolder(cutIn, agent)}
          >
            <Badge tone="warn">cut</Badge>
          </button>
        )}
      </div>
      {!!missed && (
        <button
          className="link misses"
          aria-label={`${subject}: ${missed}`}
          data-all={misses === 'all'}
          title="Guidance files of the project that it never gets. The findings say why."
          onClick={() => showFindingsOf(project)}
        >
          {missed}
        </button>
      )}
    </div>
  )
}

export function PersonalCell({ cell }: { cell: Cell }): ReactElement {
  return (
    <button className="cell" title={describeStartup(cell.startup)} onClick={() => showProject(PERSONAL)}>
      <span className="line-up">
        <span className={cell.startup?.total ? undefined : 'faint'}>
          {figureOf(cell)}
          <Rough of={cell.startup} />
        </span>
        {cell.cutIn && <Badge tone="warn">cut</Badge>}
      </span>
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
          onClick={() => showFindingsOf(project)}
        >
          <TallyBadge tally={summary?.findings} />
        </button>
      )}
    </td>
  )
}
