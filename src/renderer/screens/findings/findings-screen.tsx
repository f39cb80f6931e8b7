import type { ReactElement } from 'react'
import { PERSONAL } from '../../../shared/projects'
import { GroupCard } from '../../parts/findings/group-card'
import { AddButtons } from '../../parts/projects/add-buttons'
import { KINDS, useFindingsFilter } from '../../state/findings-filter'
import { projectName, useProjects } from '../../state/projects'
import { useFindings, useWeighed } from '../../state/use-findings'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { list } from '../../ui/format'
import { ScreenHeader } from '../../ui/screen-header'
import { Select } from '../../ui/select'
import { BulkEdit } from './bulk-edit'

export function FindingsScreen(): ReactElement {
  const { projects, pending } = useProjects()
  const { project: chosen, kind } = useFindingsFilter()
  // One that has left the list narrows nothing.
  const project = chosen === PERSONAL || projects.some(({ path }) => path === chosen) ? chosen : ''
  const filter = { project: project || undefined, dismissed: kind === 'dismissed' }
  const { value, error, isPending } = useFindings(filter)
  const weighed = useWeighed(value, filter.project)
  const groups = filter.dismissed ? value : weighed
  const owners = [PERSONAL, ...projects.map(({ path }) => path)].map((each) => [each, projectName(each)] as const)
  return (
    <>
      <ScreenHeader isBusy={pending > 0 || isPending}>
        <h1>Findings</h1>
        <Select
          label="Project"
          options={[['', 'All projects'], ...owners]}
          value={project}
          onChange={(next) => useFindingsFilter.setState({ project: next })}
        />
        <Choice
          label="Which findings"
          options={KINDS}
          value={kind}
          onChange={(next) => useFindingsFilter.setState({ kind: next })}
        />
        <span className="spacer" />
        <button className="button" disabled={projects.length === 0} onClick={() => showDialog(<BulkEdit />)}>
          Edit many projects
        </button>
      </ScreenHeader>
      {error && (
        <EmptyState title="The findings cannot be shown" isError>
          {error}
        </EmptyState>
      )}
      {groups?.length === 0 && <NoFindings project={project} isDismissed={filter.dismissed} />}
      {!!groups?.length && (
        <div className="page findings">
          {groups.map((group) => (
            <GroupCard
              key={group.group}
              group={group}
              project={project || undefined}
              isDismissed={kind === 'dismissed'}
            />
          ))}
        </div>
      )}
    </>
  )
}

/** All is well only where something was checked. */
function NoFindings({ project, isDismissed }: { project: string; isDismissed: boolean }): ReactElement {
  const { projects, pending } = useProjects()
  const about = 'A finding is guidance that an agent does not get, gets twice, or that is false or dangerous.'
  if (isDismissed) return <EmptyState title="Nothing is dismissed">{about}</EmptyState>
  if (pending > 0) return <EmptyState title="Checking…">{about}</EmptyState>
  if (projects.length === 0 && project !== PERSONAL)
    return (
      <EmptyState title="No project to check" actions={<AddButtons main="find" />}>
        Nothing was found in your personal files. Add projects, and Foreword checks each of their folders too.
      </EmptyState>
    )
  const unread = projects.filter(({ path, summary }) => ['', path].includes(project) && summary?.state !== 'ready')
  if (unread.length === 0) return <EmptyState title="No problems found">{about}</EmptyState>
  return (
    <EmptyState title={project ? 'This project was not checked' : 'Not every project was checked'}>
      {`Foreword could not read ${list(unread.map(({ path }) => projectName(path)))}. The dashboard says why.`}
    </EmptyState>
  )
}
