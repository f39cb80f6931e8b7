import { useState, type ReactElement } from 'react'
import type { FindingGroup, ListedFinding } from '../../../shared/findings'
import { rowsOf } from '../../../shared/finding-rows'
import { PERSONAL } from '../../../shared/projects'
import { call } from '../../state/api'
import { attempt, notify } from '../../state/app'
import { showFolder } from '../../state/preview'
import { pathInProject, projectName } from '../../state/projects'
import type { WeighedGroup } from '../../state/use-findings'
import { Badge } from '../../ui/badge'
import { count } from '../../ui/format'
import { Menu } from '../../ui/menu'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { FileLink } from '../projects/file-link'
import { FixButton } from './fix-buttons'
import { SeverityIcon } from './severity'
import { Touched } from './touched'
import './findings.css'

interface Props {
  group: WeighedGroup
  /** If the list is of one project. */
  project?: string
  isDismissed?: boolean
  /** How many findings show before the rest are asked for. */
  firstShown?: number
}

export function onlyOf({ findings, total, id }: FindingGroup): ListedFinding | undefined {
  return total === 1 || (id === 'drift' && total === 2) ? findings[0] : undefined
}

export function showInPreview({ folder, agents }: ListedFinding): void {
  showFolder(folder, agents[0])
}

export function GroupCard({ group, project, isDismissed = false, firstShown = 3 }: Props): ReactElement {
  const { title, severity, id, advice, fixes, findings, total, projects } = group
  const [showsAll, setShowsAll] = useState(total <= firstShown + 1)
  const selection = { group: group.group, project }
  const { common, rests } = rowsOf(findings, total)
  const isOnlyNames = rests.every((rest) => rest === '')
  const shown = showsAll ? findings.length : isOnlyNames ? 0 : firstShown

  async function dismiss(narrower: { project?: string; key?: string }): Promise<void> {
    const chosen = { ...selection, ...narrower }
    await call('findings.dismiss', { ...chosen, dismissed: !isDismissed })
    if (!isDismissed)
      notify(`Dismissed: ${title}.`, {
        label: 'Undo',
        run: () => call('findings.dismiss', { ...chosen, dismissed: false }),
      })
  }
  const verb = isDismissed ? 'Bring back' : 'Dismiss'
  return (
    <section className="card finding-group" aria-label={title}>
      <header>
        <div className="line-up">
          <SeverityIcon severity={severity} />
          <h3 className="clip">{title}</h3>
          <small className="faint">
            {id} · {count(total, 'place')}
            {projects.length > 1 && ` in ${projects.length} projects`}
          </small>
          <span className="spacer" />
          {!isDismissed && <FixButton selection={selection} fixes={fixes} only={onlyOf(group)} />}
          <button className="button plain" onClick={() => attempt(dismiss({}))}>
            {verb}
          </button>
        </div>
        {common && (
          <p>
            <Prose>{common}</Prose>
          </p>
        )}
        <p className="faint">
          <Prose>{advice}</Prose>
        </p>
        <Touched group={group} />
      </header>
      {findings.slice(0, shown).map((finding, index) => {
        const { project: owner, key, path, line } = finding
        const where = `${pathInProject(finding)}:${line}`
        const items = [
          owner !== PERSONAL && { label: 'Show in the preview', run: () => showInPreview(finding) },
          { label: `${verb} this one`, run: () => attempt(dismiss({ project: owner, key })) },
          projects.length > 1 && {
            label: `${verb} in ${projectName(owner)}`,
            run: () => attempt(dismiss({ project: owner })),
          },
        ]
        return (
          <div key={index} className="finding">
            <div className="line-up">
              {!project && <Badge tone="quiet">{projectName(owner)}</Badge>}
              {finding.isInSettings ? (
                <PathText>{where}</PathText>
              ) : (
                <FileLink path={path} line={line}>
                  {where}
                </FileLink>
              )}
              <span className="spacer" />
              {!isDismissed && !onlyOf(group) && (
                <FixButton
                  selection={{ ...selection, project: owner, key }}
                  fixes={finding.fixes}
                  only={finding}
                  isQuiet
                />
              )}
              <Menu label={`Actions for ${pathInProject(finding)}`} items={items} />
            </div>
            {rests[index] && (
              <p>
                <Prose>{rests[index]}</Prose>
              </p>
            )}
          </div>
        )
      })}
      {total > shown && (
        <div>
          <button className="link faint" disabled={showsAll} onClick={() => setShowsAll(true)}>
            {showsAll
              ? `and ${total - findings.length} more: choose a project to see them`
              : shown === 0
                ? `Show the ${count(total, 'place')}`
                : `Show ${total - shown} more`}
          </button>
        </div>
      )}
    </section>
  )
}
