import type { ReactElement } from 'react'
import type { ProjectRow } from '../../../shared/projects'
import { share } from '../../parts/findings/fix-buttons'
import { ProjectFindings } from '../../parts/findings/project-findings'
import { NewFile } from '../../parts/new-file/new-file'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { projectMenu } from '../../parts/projects/project-menu'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { baseName, fromHome } from '../../state/paths'
import { showFolder } from '../../state/preview'
import { useProjects } from '../../state/projects'
import { go } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { Menu } from '../../ui/menu'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { ScreenHeader } from '../../ui/screen-header'
import { AgentCards } from './agent-cards'
import { FolderTable } from './folder-table'
import { GitChanges } from './git-changes'
import { ProjectOptions } from './project-options'
import '../../parts/projects/projects.css'

export function ProjectScreen({ path }: { path: string }): ReactElement {
  const project = useProjects(({ projects }) => projects.find((each) => each.path === path))
  if (!project)
    return <EmptyState title="Not on your list">{`\`${fromHome(path)}\` is not one of your projects.`}</EmptyState>
  const { summary, readOnly } = project
  const isUnreachable = summary !== undefined && summary.state !== 'ready'
  return (
    <>
      <ScreenHeader isBusy={!summary}>
        <h1>{baseName(path)}</h1>
        <PathText isFaint>{fromHome(path)}</PathText>
        {summary?.branch && <Badge tone="quiet">{summary.branch}</Badge>}
        {readOnly && <Badge tone="warn">read-only</Badge>}
        <span className="spacer" />
        <button
          className="button"
          disabled={isUnreachable || readOnly}
          onClick={() => showDialog(<NewFile folder={path} />)}
        >
          New file
        </button>
        <button className="button" disabled={isUnreachable || readOnly} onClick={() => share(path)}>
          Share with all agents
        </button>
        <button className="button" disabled={isUnreachable} onClick={() => showFolder(path)}>
          Preview
        </button>
        <Menu label="Project actions" items={projectMenu(project)} />
      </ScreenHeader>
      {isUnreachable ? <Unreachable project={project} /> : <Contents project={project} />}
    </>
  )
}

function Unreachable({ project: { path, summary } }: { project: ProjectRow }): ReactElement {
  async function moveTo(typed: string): Promise<void> {
    await call('projects.update', { project: path, movedTo: typed })
    go({ screen: 'dashboard' })
  }
  const locate = (
    <FolderPicker onPick={moveTo}>
      <button className="button">It has moved to…</button>
    </FolderPicker>
  )
  return (
    <EmptyState title="This project cannot be opened" actions={locate}>
      {`${summary?.problem} It stays on your list, and works again once its folder can be read.`}
    </EmptyState>
  )
}

function Contents({ project }: { project: ProjectRow }): ReactElement {
  const agents = useApp(({ settings }) => settings.agents)
  const { value: detail, error } = useAnswer('projects.detail', { project: project.path, agents }, 'projects.changed')
  const problem = error ?? project.summary?.problem
  return (
    <div className="page wide">
      {problem && (
        <section>
          <p className="warning">
            <Prose>{problem}</Prose>
          </p>
        </section>
      )}
      <AgentCards project={project} />
      {project.summary?.branch && <GitChanges key={project.path} project={project.path} />}
      {detail && <FolderTable project={project.path} detail={detail} />}
      {(detail ?? error) && <ProjectFindings project={project.path} />}
      {detail && <ProjectOptions project={project} />}
    </div>
  )
}
