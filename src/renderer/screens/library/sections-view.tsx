import type { KeyboardEvent, ReactElement } from 'react'
import type { LibraryProject, LibraryTable } from '../../../shared/library'
import { StateBadge } from '../../parts/library/state-badge'
import { AddButtons } from '../../parts/projects/add-buttons'
import { baseName, fromHome } from '../../state/paths'
import { usePathFilter } from '../../state/use-path-filter'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { count } from '../../ui/format'
import { SearchField } from '../../ui/search-field'
import { VirtualTable } from '../../ui/virtual-table'
import { Details, Notes } from './details'
import { NewSection } from './dialogs'
import { select, useLibrary, type Selection } from './store'

const STEPS: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
}

/** Tab stops at each heading, and the arrows reach the cells. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key]
  const cell = event.currentTarget.closest<HTMLTableCellElement>('td, th')
  if (!step || !cell || event.altKey) return
  event.preventDefault()
  const rows = [...(cell.closest('table')?.rows ?? [])].filter(({ cells }) => cells.length > 0)
  const row = rows[rows.findIndex((each) => each === cell.parentElement) + step[0]]
  const button = row?.cells[cell.cellIndex + step[1]]?.querySelector('button')
  button?.focus({ preventScroll: true })
  button?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}

const differs = ({ cells }: LibraryProject): boolean =>
  cells.some(({ copies }) => copies.some(({ state }) => state !== 'current'))

export function SectionsView({ table }: { table: LibraryTable }): ReactElement {
  const { filter, show, selection } = useLibrary()
  const wanted = usePathFilter(filter).trim().toLowerCase()
  const names = [...table.sections.flatMap(({ name, isPersonal }) => (isPersonal ? [] : name)), ...table.orphans]
  if (names.length === 0) return <NoSections notes={table.notes} />

  const matches = (path: string): boolean =>
    fromHome(path).toLowerCase().includes(wanted) || path.toLowerCase().startsWith(wanted)
  const rows = table.projects
    .filter((project) => matches(project.path) && (show === 'all' || differs(project)))
    .sort((a, b) => baseName(a.path).localeCompare(baseName(b.path), undefined, { numeric: true }))
  function picks({ section, project }: Selection): object {
    const isSelected = selection.section === section && selection.project === project
    const onClick = (): void => select(isSelected ? {} : { section, project })
    return { 'aria-pressed': isSelected, onClick, onKeyDown: moveFocus }
  }
  const head = (
    <>
      <th scope="col">Project</th>
      {names.map((section) => (
        <th key={section} scope="col">
          <button title={section} {...picks({ section })}>
            <span className="clip">{section}</span>
          </button>
        </th>
      ))}
      <td aria-hidden />
    </>
  )
  return (
    <div className="split">
      <div className="library-main">
        <div className="filters">
          <SearchField
            label="Filter projects"
            value={filter}
            onChange={(next) => useLibrary.setState({ filter: next })}
          />
          <Choice
            label="Which projects"
            options={{ all: 'All', differing: 'Not current' }}
            value={show}
            onChange={(next) => useLibrary.setState({ show: next })}
          />
          <span className="faint clip">
            {count(rows.length, 'project')}
            {table.pending > 0 && `, and ${table.pending} being read`}
          </span>
        </div>
        <VirtualTable
          rows={rows}
          rowHeight={34}
          label="Sections by projects"
          className="library-table"
          head={head}
          footer={rows.length === 0 && table.pending === 0 && <NoRows hasProjects={table.projects.length > 0} />}
        >
          {({ path: project, cells }, index) => (
            <tr key={project} aria-rowindex={index + 2}>
              <th scope="row">
                <button title={fromHome(project)} {...picks({ project })}>
                  <b className="clip">{baseName(project)}</b>
                </button>
              </th>
              {cells.map(({ section, state, copies }) => (
                <td key={section}>
                  <button
                    tabIndex={-1}
                    aria-label={`${section} in ${baseName(project)}: ${state}`}
                    {...picks({ section, project })}
                  >
                    {copies.length > 0 ? <StateBadge state={state} /> : <span className="absent" />}
                  </button>
                </td>
              ))}
              <td aria-hidden />
            </tr>
          )}
        </VirtualTable>
      </div>
      <Details table={table} names={names} />
    </div>
  )
}

function NoRows({ hasProjects }: { hasProjects: boolean }): ReactElement {
  return (
    <div className="table-note line-up">
      {hasProjects ? 'No project matches.' : 'There are no projects yet.'}
      {!hasProjects && <AddButtons main="add" />}
    </div>
  )
}

function NoSections({ notes }: { notes: string[] }): ReactElement {
  const actions = (
    <>
      <button className="button primary" onClick={() => showDialog(<NewSection />)}>
        Write a section
      </button>
      <button className="button" onClick={() => useLibrary.setState({ view: 'near' })}>
        Start from your projects’ text
      </button>
    </>
  )
  return (
    <>
      <EmptyState title="The library has no sections yet" actions={actions}>
        Each `NAME.md` at the top of its folder is a section that you can put in any projects.
      </EmptyState>
      {notes.length > 0 && (
        <div className="table-note">
          <Notes notes={notes} />
        </div>
      )}
    </>
  )
}
