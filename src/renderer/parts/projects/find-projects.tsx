import { ChevronDown } from 'lucide-react'
import { useEffect, useRef, useState, type ReactElement } from 'react'
import type { Events, Output } from '../../../shared/api'
import { call, on } from '../../state/api'
import { fromHome, isWithin } from '../../state/paths'
import { addProjects, useProjects } from '../../state/projects'
import { go } from '../../state/route'
import { isCancelled } from '../../ui/cancelled'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { useAction } from '../../ui/use-action'
import { useStartProjects } from '../activity/start-projects'
import { FolderPicker } from '../pickers/folder-picker'
import { ProjectTicks } from './project-ticks'

interface Scan {
  progress?: Events['projects.finding']
  result?: Output<'projects.find'>
  error?: string
}

const NOTHING_YET: Scan['result'] = { repositories: [], wasCancelled: true }

/** With no folder, it searches the usual ones for code. A scan that is stopped has what it found so far as its result. */
function useScan(folder: string | undefined): Scan & { stop: () => void } {
  const [scan, setScan] = useState<Scan & { folder?: string }>({})
  const running = useRef<AbortController>(undefined)
  useEffect(() => {
    const controller = new AbortController()
    running.current = controller
    let isWanted = true
    function report(next: Scan): void {
      if (isWanted) setScan({ folder, ...next })
    }
    // Every window hears the counts of every search.
    const search = Math.random().toString(36).slice(2)
    const stopListening = on('projects.finding', (progress) => {
      if (progress.search === search) report({ progress })
    })
    call(
      'projects.find',
      { folder: folder ?? '~', isUsualOnly: folder === undefined, search },
      { signal: controller.signal, showsOwnProgress: true },
    )
      .finally(stopListening)
      .then(
        (result) => report({ result }),
        (error: Error) => report(isCancelled(error) ? { result: NOTHING_YET } : { error: error.message }),
      )
    return () => {
      isWanted = false
      controller.abort()
    }
  }, [folder])
  const current = scan.folder === folder ? scan : {}
  return { ...current, stop: () => running.current?.abort() }
}

export function FindProjects(): ReactElement {
  // All of home is searched only when asked: macOS would ask for access to Documents, Photos and more.
  const [folder, setFolder] = useState<string>()
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map())
  const { progress, result, error, stop } = useScan(folder)
  const adding = useAction()
  const known = new Set(useProjects((state) => state.projects).map(({ path }) => path))
  const found = new Set(result?.repositories.filter((path) => !known.has(path)))
  const runs = useStartProjects()
  const started = [...runs.keys()].filter(
    (path) =>
      !known.has(path) &&
      (folder === undefined || found.has(path) || isWithin(folder, fromHome(path)) || isWithin(folder, path)),
  )
  const fresh = [...new Set([...started, ...found])]
  // A folder that only a run points to may be no project, so it waits for a tick.
  const ticked = fresh.filter((path) => choices.get(path) ?? found.has(path))

  function tick(next: readonly string[]): void {
    const turned = fresh.filter((path) => next.includes(path) !== ticked.includes(path))
    setChoices(new Map([...choices, ...turned.map((path) => [path, next.includes(path)] as const)]))
  }
  async function add(): Promise<void> {
    await addProjects(ticked)
    closeDialog()
    go({ screen: 'dashboard' })
  }
  const addButton = (
    <button className="button primary" disabled={ticked.length === 0 || adding.isBusy}>
      Add {count(ticked.length, 'project')}
    </button>
  )
  return (
    <Dialog
      title="Find projects"
      about={`Foreword looks for git repositories, up to six folders down. It changes nothing in them.${started.length > 0 ? ' The folders where you start agents come first.' : ''}`}
      size="medium"
      actions={addButton}
      error={error ?? adding.error}
      onClose={closeDialog}
      onSubmit={() => adding.run(add)}
    >
      <div className="line-up">
        In
        <FolderPicker onPick={(typed) => Promise.resolve(setFolder(typed))}>
          <button type="button" className="button shrinks">
            <span className="spoken">Folder to search:</span>
            {folder === undefined ? 'the usual code folders' : <PathText>{fromHome(folder)}</PathText>}
            <ChevronDown size={14} />
          </button>
        </FolderPicker>
        <span className="faint clip" role="status">
          {result
            ? `${result.wasCancelled ? 'Stopped. ' : ''}${count(result.repositories.length, 'repository', 'repositories')}, ${found.size} new`
            : !error && `Searching… ${count(progress?.folders ?? 0, 'folder')}, ${progress?.repositories ?? 0} found`}
        </span>
        <span className="spacer" />
        {!result && !error && (
          <button type="button" className="button" onClick={stop}>
            Stop
          </button>
        )}
        {folder === undefined && result && (
          <button type="button" className="button" onClick={() => setFolder('~')}>
            Search all of home
          </button>
        )}
        {fresh.length > 1 && (
          <button type="button" className="button plain" onClick={() => tick(ticked.length > 0 ? [] : fresh)}>
            {ticked.length > 0 ? 'Tick none' : 'Tick all'}
          </button>
        )}
      </div>
      <ProjectTicks label="Repositories found" folders={fresh} ticked={ticked} onChange={tick} runs={runs} />
    </Dialog>
  )
}
