import type { ReactElement } from 'react'
import type { LibraryTable } from '../../../shared/library'
import { ChooseLibrary } from '../../parts/library/choose-library'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { Choice } from '../../ui/choice'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { PathText } from '../../ui/path-text'
import { ScreenHeader } from '../../ui/screen-header'
import { canUpdate, update } from './actions'
import { NotKept, ToCommit, UnfinishedMerges } from './banners'
import { NewSection } from './dialogs'
import { MergeView } from './merge-view'
import { NearCopiesView } from './near-copies-view'
import { PersonalView } from './personal-view'
import { SectionsView } from './sections-view'
import { STALE_ON, useLibrary, VIEWS } from './store'
import { Welcome } from './welcome'
import './library.css'

export default function LibraryScreen(): ReactElement {
  const merging = useLibrary((state) => state.merging)
  return merging ? <MergeView key={`${merging.path}\0${merging.section}`} copy={merging} /> : <Overview />
}

function Overview(): ReactElement {
  const { value: table, error, isPending } = useAnswer('library.table', null, STALE_ON)
  const view = useLibrary((state) => state.view)
  const isOpen = table?.folder !== undefined && !table.problem
  const isBehind = table?.projects.some(({ cells }) => cells.some(({ copies }) => copies.some(canUpdate)))
  return (
    <>
      <ScreenHeader isBusy={isPending || (table?.pending ?? 0) > 0}>
        <h1>Library</h1>
        {isOpen && (
          <Choice label="View" options={VIEWS} value={view} onChange={(next) => useLibrary.setState({ view: next })} />
        )}
        <span className="spacer" />
        {table?.folder && <PathText isFaint>{fromHome(table.folder)}</PathText>}
        {isOpen && view === 'sections' && (
          <>
            <button className="button" onClick={() => showDialog(<NewSection />)}>
              New section
            </button>
            <button
              className={isBehind ? 'button primary' : 'button'}
              title={isBehind ? 'Update every section in every project' : 'No project has a section to update'}
              disabled={!isBehind}
              onClick={() => update({})}
            >
              Update all
            </button>
          </>
        )}
      </ScreenHeader>
      <NotKept />
      <UnfinishedMerges />
      <ToCommit />
      {error && (
        <EmptyState title="The library cannot be shown" isError>
          {error}
        </EmptyState>
      )}
      {table && <Body table={table} view={view} />}
    </>
  )
}

function Body({ table, view }: { table: LibraryTable; view: keyof typeof VIEWS }): ReactElement {
  if (table.folder === undefined) return <Welcome isForPersonal={view === 'personal'} />
  if (table.problem)
    return (
      <EmptyState title="The library cannot be read" isError actions={<ChooseLibrary>Choose a folder</ChooseLibrary>}>
        {table.problem}
      </EmptyState>
    )
  if (view === 'near') return <NearCopiesView />
  return view === 'personal' ? <PersonalView table={table} /> : <SectionsView table={table} />
}
