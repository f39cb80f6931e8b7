import type { ReactElement } from 'react'
import { PERSONAL } from '../../../shared/projects'
import { GroupCard } from '../../parts/findings/group-card'
import { KINDS, useFindingsFilter } from '../../state/findings-filter'
import { projectName, useProjects } from '../../state/projects'
import { useFindings, useWeighed } from '../../state/use-findings'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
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
      <header className="toolbar" data-busy={pending > 0 || isPending}>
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
      </header>
      {error && (
        <EmptyState title="The findings cannot be shown" isError>
          {error}
        </EmptyState>
      )}
      {groups?.length === 0 && (
        <EmptyState
          title={kind === 'dismissed' ? 'Nothing is dismissed' : pending > 0 ? 'Checking…' : 'Nothing is amiss'}
        >
          {projects.length === 0
            ? 'Add projects on the dashboard, and Foreword checks each of their folders for your agents.'
            : 'A finding is guidance that does not arrive, arrives twice, or is false or dangerous.'}
        </EmptyState>
      )}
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
