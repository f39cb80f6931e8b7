// The panel beside the table: all of it, a column, a row or a cell.
import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import type { SectionRow, SectionState } from '../../../core'
import type { LibraryProject, LibraryTable } from '../../../shared/library'
import { StateBadge, STATES } from '../../parts/library/state-badge'
import { call } from '../../state/api'
import { baseName, fromHome } from '../../state/paths'
import { openFile } from '../../state/route'
import { showDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { Menu } from '../../ui/menu'
import { Panel } from '../../ui/panel'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { canUpdate, detach, propose, remove, update } from './actions'
import { CopyCard } from './copy-card'
import { AddToProjects } from './dialogs'
import { select, useLibrary, type Selection } from './store'
import { TextBlock } from './text-block'

const ALL_STATES = Object.keys(STATES) as SectionState[]
const MAX_LISTED = 10

export function Details({ table, names }: { table: LibraryTable; names: string[] }): ReactElement {
  const selection = useLibrary((state) => state.selection)
  // What was selected may have gone since.
  const section = names.find((name) => name === selection.section)
  const project = table.projects.find(({ path }) => path === selection.project)
  const copies = (project ? [project] : table.projects)
    .flatMap(({ cells }) => cells)
    .flatMap((cell) => (section === undefined || cell.section === section ? cell.copies : []))
  const title = [section, project && baseName(project.path)].filter(Boolean).join(' in ')
  const scope = { section, project: project?.path }
  return (
    <Panel name="library" label="Details" className="library-details">
      <div className="line-up">
        <h2 className="clip spacer" title={title}>
          {title || 'All projects'}
        </h2>
        {title && (
          <button className="button plain" aria-label="Clear the selection" onClick={() => select({})}>
            <X size={14} />
          </button>
        )}
      </div>
      {section && project ? (
        <Cell table={table} section={section} project={project} copies={copies} />
      ) : (
        <>
          {project && <PathText isFaint>{fromHome(project.path)}</PathText>}
          {title ? <Tally copies={copies} /> : <Legend copies={copies} />}
          {title && <Actions table={table} scope={scope} copies={copies} />}
          <Conflicts copies={copies} />
          {section && <SectionText table={table} name={section} />}
          {!title && <p className="faint">Select a section, a project or a cell to see what you can do with it.</p>}
          {!title && <Notes notes={[...table.sections.flatMap(({ problem }) => problem ?? []), ...table.notes]} />}
        </>
      )}
    </Panel>
  )
}

const timesOf = (copies: SectionRow[], state: SectionState): number =>
  copies.filter((copy) => copy.state === state).length

function Legend({ copies }: { copies: SectionRow[] }): ReactElement {
  return (
    <dl className="library-legend">
      {ALL_STATES.map((state) => (
        <div key={state} className="contents">
          <dt>
            <StateBadge state={state} times={state === 'missing' ? undefined : timesOf(copies, state)} />
          </dt>
          <dd className="faint">{STATES[state].meaning}</dd>
        </div>
      ))}
    </dl>
  )
}

function Tally({ copies }: { copies: SectionRow[] }): ReactElement {
  return (
    <p className="line-up wraps faint">
      {copies.length === 0 && 'No copies yet.'}
      {ALL_STATES.filter((state) => timesOf(copies, state) > 0).map((state) => (
        <StateBadge key={state} state={state} times={timesOf(copies, state)} />
      ))}
    </p>
  )
}

function Actions({
  table,
  scope,
  copies,
}: {
  table: LibraryTable
  scope: Selection
  copies: SectionRow[]
}): ReactElement {
  const source = table.sections.find(({ name }) => name === scope.section)
  const without = table.projects
    .filter(({ isReadOnly, cells }) => !isReadOnly && cells.some((c) => c.section === source?.name && !c.copies.length))
    .map(({ path }) => path)
  const behind = copies.filter(canUpdate).length
  const these = count(copies.length, 'copy', 'copies')
  return (
    <div className="line-up wraps">
      {behind > 0 && (
        <button className="button primary" onClick={() => update(scope)}>
          Update {count(behind, 'copy', 'copies')}
        </button>
      )}
      {source?.text !== undefined && without.length > 0 && (
        <button
          className={copies.length === 0 ? 'button primary' : 'button'}
          onClick={() => showDialog(<AddToProjects section={source.name} projects={without} />)}
        >
          Add to projects…
        </button>
      )}
      {source && (
        <button className="button" onClick={() => openFile(source.path)}>
          Edit
        </button>
      )}
      {copies.length > 0 && (
        <Menu
          label="Take out"
          items={[
            { label: `Detach ${these}, and keep the text…`, run: () => detach(copies) },
            { label: `Remove ${these}…`, isDangerous: true, run: () => remove(copies) },
          ]}
        >
          <button className="button">Take out</button>
        </Menu>
      )}
    </div>
  )
}

function Conflicts({ copies }: { copies: SectionRow[] }): ReactElement | null {
  const conflicts = copies.filter(({ state }) => state === 'conflict')
  if (conflicts.length === 0) return null
  return (
    <>
      <h3>Conflicts</h3>
      <ul className="library-conflicts">
        {conflicts.slice(0, MAX_LISTED).map(({ section, project = '', path, line }) => (
          <li key={`${path}:${line}`}>
            <button className="link clip" onClick={() => select({ section, project })}>
              <b>{section}</b> in {baseName(project)}
            </button>
          </li>
        ))}
        {conflicts.length > MAX_LISTED && <li className="faint">and {conflicts.length - MAX_LISTED} more</li>}
      </ul>
    </>
  )
}

function SectionText({ table, name }: { table: LibraryTable; name: string }): ReactElement {
  const { text, problem } = table.sections.find((each) => each.name === name) ?? {}
  return text === undefined ? (
    <p className="warning">
      <Prose>{problem ?? `The library has no \`${name}.md\`. Select a copy to send it back.`}</Prose>
    </p>
  ) : (
    <TextBlock>{text}</TextBlock>
  )
}

interface CellProps {
  table: LibraryTable
  section: string
  project: LibraryProject
  copies: SectionRow[]
}

function Cell({ table, section, project: { path, isReadOnly }, copies }: CellProps): ReactElement {
  const source = table.sections.find(({ name }) => name === section)
  if (copies.length > 0)
    return (
      <>
        {copies.map((copy) => (
          <CopyCard key={`${copy.path}:${copy.line}:${section}`} copy={copy} source={source} />
        ))}
      </>
    )
  return (
    <>
      <p className="faint">This project does not have the section.{isReadOnly && ' It is marked read-only.'}</p>
      {source?.text !== undefined && !isReadOnly && (
        <div>
          <button
            className="button primary"
            onClick={() => propose(call('library.planAdd', { section, projects: [path] }))}
          >
            Add it
          </button>
        </div>
      )}
      <SectionText table={table} name={section} />
    </>
  )
}

export function Notes({ notes }: { notes: string[] }): ReactElement {
  return (
    <>
      {[...new Set(notes)].map((note) => (
        <p key={note} className="warning" role="note">
          <Prose>{note}</Prose>
        </p>
      ))}
    </>
  )
}
