import { useMemo, type ReactElement } from 'react'
import { create } from 'zustand'
import { Attention } from '../../parts/findings/attention'
import { AddButtons } from '../../parts/projects/add-buttons'
import { anyText, sortedBy } from '../../state/address-fields'
import { agentId } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useProjects } from '../../state/projects'
import { keepInAddress } from '../../state/route'
import { usePathFilter } from '../../state/use-path-filter'
import { count } from '../../ui/format'
import { Panel } from '../../ui/panel'
import { ScreenHeader } from '../../ui/screen-header'
import { SearchField } from '../../ui/search-field'
import type { Sorting } from '../../ui/sort-heading'
import { Changes } from './changes'
import { ProjectTable } from './project-table'
import { arrange } from './rows'
import { Welcome } from './welcome'
import './dashboard.css'

const useView = create<{ filter: string; sorting: Sorting }>(() => ({
  filter: '',
  sorting: { by: 'name', isDescending: false },
}))

keepInAddress(['dashboard'], useView, { filter: anyText, sorting: sortedBy('name', 'files', 'findings', agentId) })

export function DashboardScreen(): ReactElement {
  const { projects, pending } = useProjects()
  const { filter, sorting } = useView()
  const wanted = usePathFilter(filter)
  const rows = useMemo(() => arrange(projects, wanted, sorting, fromHome), [projects, wanted, sorting])
  if (projects.length === 0) return <Welcome />
  const files = projects.reduce((sum, { summary }) => sum + (summary?.guidance ?? 0), 0)
  return (
    <>
      <ScreenHeader isBusy={pending > 0}>
        <h1>Dashboard</h1>
        <span className="faint clip">
          {count(projects.length, 'project')} · {count(files, 'file')} ·{' '}
          {pending > 0 ? `refreshing, ${pending} to go` : 'up to date'}
        </span>
        <span className="spacer" />
        <SearchField label="Filter projects" value={filter} onChange={(next) => useView.setState({ filter: next })} />
        <AddButtons main="add" />
      </ScreenHeader>
      <div className="split">
        <ProjectTable rows={rows} sorting={sorting} onSort={(next) => useView.setState({ sorting: next })} />
        <Panel name="dashboard" label="News">
          <Changes />
          <Attention />
        </Panel>
      </div>
    </>
  )
}
