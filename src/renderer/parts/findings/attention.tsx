import type { ReactElement } from 'react'
import { PERSONAL } from '../../../shared/projects'
import { showAllFindings } from '../../state/findings-filter'
import { projectName } from '../../state/projects'
import { openFile } from '../../state/route'
import { useFindings, useWeighed, type WeighedGroup } from '../../state/use-findings'
import { useIsPainted } from '../../ui/after-paint'
import { Badge } from '../../ui/badge'
import { count } from '../../ui/format'
import { Popup } from '../../ui/popup'
import { Prose } from '../../ui/prose'
import { FixButton } from './fix-buttons'
import { onlyOf, showInPreview } from './group-card'
import { SeverityIcon } from './severity'
import { Touched } from './touched'
import './findings.css'

const MAX_CARDS = 3

function FindingSummary({ group, project }: { group: WeighedGroup; project?: string }): ReactElement | null {
  const { severity, title, projects, fixes, total, findings } = group
  const [first] = findings
  if (!first) return null
  return (
    <li className="brief">
      <div className="line-up">
        <SeverityIcon severity={severity} />
        <b>{title}</b>
      </div>
      <p className="faint">
        {!project && <Badge tone="quiet">{projectName(first.project)}</Badge>} <Prose>{first.message}</Prose>
      </p>
      {total > 1 && (
        <small className="faint">
          and {count(total - 1, 'more place')}
          {projects.length > 1 && `, in ${projects.length} projects`}
        </small>
      )}
      <Touched group={group} />
      <div className="line-up wraps">
        <FixButton selection={{ group: group.group, project }} fixes={fixes} only={onlyOf(group)} />
        <button
          className="button plain"
          onClick={() => (first.isInSettings ? showAllFindings() : openFile(first.path, first.line))}
        >
          {first.isInSettings ? 'Show' : `Open${first.line > 1 ? ` at line ${first.line}` : ''}`}
        </button>
        {first.project !== PERSONAL && !project && (
          <button className="button plain" onClick={() => showInPreview(first)}>
            Preview
          </button>
        )}
      </div>
    </li>
  )
}

/** The worst findings, for the dashboard. */
export function Attention(): ReactElement | null {
  // At a start, this question sets off the indexing, which would take the cores from the first paint.
  const { value } = useFindings(useIsPainted() ? { perGroup: 1 } : undefined)
  const groups = useWeighed(value)?.filter(({ severity }) => severity !== 'note')
  if (!groups?.length) return null
  return (
    <section aria-labelledby="attention-heading">
      <div className="line-up">
        <h2 id="attention-heading">Needs attention</h2>
        <span className="spacer" />
        <button className="button plain" onClick={showAllFindings}>
          All {groups.length}
        </button>
      </div>
      <ul className="briefs">
        {groups.slice(0, MAX_CARDS).map((group) => (
          <FindingSummary key={group.group} group={group} />
        ))}
      </ul>
    </section>
  )
}

/** The findings about the files of a preview. */
export function PreviewFindings({
  project,
  paths,
}: {
  project: string
  paths: ReadonlySet<string>
}): ReactElement | null {
  const groups = useFindings({ project }).value?.flatMap((group) => {
    const findings = group.findings.filter(({ path }) => paths.has(path))
    return findings.length > 0 && group.severity !== 'note' ? { ...group, findings } : []
  })
  if (!groups?.[0]) return null
  const trigger = (
    <button className="button preview-findings">
      <SeverityIcon severity={groups[0].severity} /> {count(groups.length, 'finding')}
    </button>
  )
  return (
    <Popup trigger={trigger} label="Findings here" align="end">
      <ul className="briefs in-popup">
        {groups.map((group) => (
          <FindingSummary key={group.group} group={group} project={project} />
        ))}
      </ul>
    </Popup>
  )
}
