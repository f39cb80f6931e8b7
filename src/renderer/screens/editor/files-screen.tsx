import { EditorView } from '@codemirror/view'
import { X } from 'lucide-react'
import { Fragment, useEffect, useLayoutEffect, useRef, useState, type ReactElement } from 'react'
import { editPersonalFile } from '../../parts/new-file/edit-personal-file'
import { NewFile } from '../../parts/new-file/new-file'
import { call } from '../../state/api'
import { attempt } from '../../state/app'
import { useCommand } from '../../state/keys'
import { baseName, foldersDownTo, fromHome } from '../../state/paths'
import { openFile, useRoute, type FilesRoute } from '../../state/route'
import { useTabs } from '../../state/tabs'
import { useMoved } from '../../state/use-moved'
import { showDialog } from '../../ui/dialogs'
import { EmptyState } from '../../ui/empty-state'
import { ScreenHeader } from '../../ui/screen-header'
import type { Buffer } from './buffer'
import { bufferFor, closeTab, moveTab } from './buffers'
import { Editor } from './editor'
import { insertTemplateInto, saveFilledIn } from './file-menus'
import { FileTree } from './file-tree'
import { FollowMove } from './follow-move'
import { TreeSwitch, useShowsTree } from './tree-switch'
import './editor.css'

/** Goes to the line, or starts the file from the template, that the route asks for. */
async function applyRoute(buffer: Buffer, { line, template: id }: FilesRoute): Promise<void> {
  const { view } = buffer
  if (line !== undefined) {
    const { from } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)))
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) })
  }
  if (!id || buffer.text !== '' || buffer.store.getState().file.exists) return
  const template = (await call('templates.list', null)).find((each) => each.id === id)
  if (template) await insertTemplateInto(buffer, template.id)
}

export default function FilesScreen({ route }: { route: FilesRoute }): ReactElement {
  const showsTree = useShowsTree() || route.path === undefined
  return (
    <div className="split">
      {showsTree && <FileTree current={route.path} />}
      <div className="files-screen">
        <OpenFile route={route} />
      </div>
    </div>
  )
}

function OpenFile({ route }: { route: FilesRoute }): ReactElement {
  const { path } = route
  const [opened, setOpened] = useState<{ route?: FilesRoute; buffer?: Buffer; error?: string; isRevisited?: boolean }>(
    {},
  )
  useEffect(() => {
    if (route.path === undefined) return
    const current = route.path
    let isWanted = true
    const isRevisited = !route.template && (useRoute.getState().isReturn || useTabs.getState().paths.includes(current))
    useTabs.setState(({ paths }) => ({ current, paths: paths.includes(current) ? paths : [...paths, current] }))
    bufferFor(current).then(
      (buffer) => isWanted && setOpened({ route, buffer, isRevisited }),
      (error: Error) => isWanted && setOpened({ route, error: error.message, isRevisited }),
    )
    return () => {
      isWanted = false
    }
  }, [route])
  useEffect(() => {
    if (opened.buffer && opened.route) attempt(applyRoute(opened.buffer, opened.route))
  }, [opened])

  // A file that is opened again just after its tab was closed has a new buffer on the way.
  const isCurrent = opened.route?.path === path && !opened.buffer?.isClosed
  const buffer = isCurrent ? opened.buffer : undefined
  const error = isCurrent ? opened.error : undefined
  useCommand('save', () => buffer && attempt(saveFilledIn(buffer)))
  useCommand('closeTab', () => path && closeTab(path))
  // A skill's other files cannot even be opened once the skill has gone.
  useMoved(error && opened.isRevisited ? path : undefined, (to) => path && moveTab(path, to))
  if (buffer)
    return (
      <Fragment key={path}>
        <FollowMove buffer={buffer} isRevisited={opened.isRevisited ?? false} />
        <Editor buffer={buffer} tabs={<TabBar current={path} />} />
      </Fragment>
    )

  const actions = (
    <>
      <button className="button primary" onClick={() => attempt(editPersonalFile())}>
        Edit my personal file
      </button>
      <button className="button" onClick={() => showDialog(<NewFile />)}>
        New file
      </button>
    </>
  )
  return (
    <>
      <ScreenHeader isBusy={path !== undefined && !error}>
        {path !== undefined && <TreeSwitch />}
        <h1>Files</h1>
      </ScreenHeader>
      <TabBar current={path} />
      {error && (
        <EmptyState title="This file cannot be opened" isError>
          {error}
        </EmptyState>
      )}
      {path === undefined && (
        <EmptyState title="No file is open" actions={actions}>
          Choose a file in the tree, or select any path in Foreword. You see who gets the edit before you save it.
        </EmptyState>
      )}
    </>
  )
}

function TabBar({ current }: { current?: string }): ReactElement | null {
  const { paths, unsaved } = useTabs()
  const bar = useRef<HTMLUListElement>(null)
  useLayoutEffect(() => {
    const list = bar.current
    if (!list) return
    // It reports once at the start, too.
    const observer = new ResizeObserver(() =>
      list.querySelector('[data-current=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    )
    observer.observe(list)
    return () => observer.disconnect()
  }, [current, paths])
  if (paths.length === 0) return null
  return (
    <ul ref={bar} className="file-tabs" aria-label="Open files">
      {paths.map((path) => (
        <li key={path} data-current={path === current} onAuxClick={({ button }) => button === 1 && closeTab(path)}>
          <button aria-current={path === current} title={fromHome(path)} onClick={() => openFile(path)}>
            {baseName(path)} <small className="faint">{baseName(foldersDownTo(path).at(-2) ?? '')}</small>
            {unsaved.includes(path) && <i className="dot" role="img" aria-label="unsaved" />}
          </button>
          <button className="button plain" aria-label={`Close ${fromHome(path)}`} onClick={() => closeTab(path)}>
            <X size={13} />
          </button>
        </li>
      ))}
      <li>
        <button className="button plain" onClick={() => showDialog(<NewFile />)}>
          New file
        </button>
      </li>
    </ul>
  )
}
