import type { EditorView } from '@codemirror/view'
import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from 'react'
import { create, useStore } from 'zustand'
import { persist } from 'zustand/middleware'
import { Timeline } from '../../parts/history/timeline'
import { keyOf } from '../../state/address-fields'
import { on } from '../../state/api'
import { attempt } from '../../state/app'
import { fromHome } from '../../state/paths'
import { keepInAddress } from '../../state/route'
import { Badge } from '../../ui/badge'
import { Choice } from '../../ui/choice'
import { Markdown } from '../../ui/markdown'
import { Panel } from '../../ui/panel'
import { PathText } from '../../ui/path-text'
import { AgentEffects } from './agent-effects'
import type { Buffer } from './buffer'
import { setReadOnly } from './code/view'
import { Conflict } from './conflict'
import { OtherDraftsBanner, UnwrittenBanner } from './draft-banners'
import { FileBanner, NotKeptBanner } from './file-banner'
import { FileMenu, saveFilledIn, TemplateMenu } from './file-menus'
import { NotText } from './not-text'
import { Outline } from './outline'
import { SidePreview } from './side-preview'
import { TreeSwitch } from './tree-switch'
import { useEditEffect, useLibraryReaders } from './use-edit-effect'

const SIDES = { history: 'History', outline: 'Outline', preview: 'Preview', rendered: 'Rendered' }

const useSide = create<{ side: keyof typeof SIDES }>()(
  persist((): { side: keyof typeof SIDES } => ({ side: 'history' }), { name: 'editor' }),
)
keepInAddress(['files'], useSide, { side: keyOf(SIDES) })

export function Editor({ buffer, tabs }: { buffer: Buffer; tabs: ReactElement }): ReactElement {
  const { file, text, isUnsaved, hasConflict } = useStore(buffer.store)
  const { side } = useSide()
  const { value, earlier, isPending } = useEditEffect(buffer, text)
  const effect = value ?? earlier
  const copies = useLibraryReaders(file.path, text)
  const readers = copies.isPending ? copies.earlier : copies.value
  // Until the copies are known, the effect alone would say that nobody gets a file of the library.
  const areCopiesUnknown = readers === undefined && (copies.isPending || copies.error !== undefined)
  const failure = useDiskRefresh(buffer)
  const { isOfPlugin = false } = file
  useEffect(() => setReadOnly(buffer.view, isOfPlugin), [buffer, isOfPlugin])
  if (file.binarySize && !isUnsaved)
    return (
      <>
        <header className="toolbar">
          <TreeSwitch />
          <h1 className="line-up">
            <PathText>{fromHome(file.path)}</PathText>
          </h1>
          <span className="spacer" />
          <FileMenu buffer={buffer} />
        </header>
        {tabs}
        <NotText path={file.path} bytes={file.binarySize} />
      </>
    )
  return (
    <>
      <header className="toolbar">
        <TreeSwitch />
        <h1 className="line-up">
          <PathText>{fromHome(file.path)}</PathText>
        </h1>
        {file.realPath && <PathText isFaint>{`→ ${fromHome(file.realPath)}`}</PathText>}
        {(isUnsaved || !file.exists) && <Badge tone="warn">{isUnsaved ? 'unsaved' : 'not there'}</Badge>}
        <span className="spacer" />
        {isOfPlugin ? <Badge tone="quiet">read-only</Badge> : <TemplateMenu buffer={buffer} />}
        <button
          className="button primary"
          disabled={!isUnsaved || hasConflict}
          onClick={() => attempt(saveFilledIn(buffer))}
        >
          Save
        </button>
        <FileMenu buffer={buffer} />
      </header>
      <div className="split">
        <div className="editor">
          {tabs}
          <UnwrittenBanner buffer={buffer} />
          <FileBanner buffer={buffer} failure={failure} />
          <NotKeptBanner buffer={buffer} />
          <OtherDraftsBanner buffer={buffer} />
          {hasConflict ? <Conflict buffer={buffer} /> : <EditorPane buffer={buffer} />}
          {!hasConflict && (
            <AgentEffects
              effect={areCopiesUnknown ? undefined : effect}
              readers={readers}
              error={copies.error}
              isStale={isPending || copies.isPending}
            />
          )}
        </div>
        {!hasConflict && (
          <Panel name={side} label="Beside the text" className={`beside-${side}`}>
            <Choice
              label="Beside the text"
              options={SIDES}
              value={side}
              onChange={(next) => useSide.setState({ side: next })}
            />
            {side === 'history' && (
              <Timeline
                path={file.path}
                folder={value?.folder}
                editor={() => ({ text: buffer.text, replace: (next) => buffer.replace(next) })}
              />
            )}
            {side === 'outline' && <Outline buffer={buffer} />}
            {side === 'preview' && effect && (
              <SidePreview path={file.path} text={text} effect={effect} isEffectStale={isPending} />
            )}
            {side === 'rendered' && <Markdown>{text}</Markdown>}
          </Panel>
        )}
      </div>
    </>
  )
}

/** Keeps up with the disk while the tab is shown. Returns why that fails, if it does. */
function useDiskRefresh(buffer: Buffer): string | undefined {
  const [failure, setFailure] = useState<string>()
  useEffect(() => {
    const refresh = (): void =>
      void buffer.refresh().then(
        () => setFailure(undefined),
        (error: Error) => setFailure(error.message),
      )
    refresh()
    return on('preview.stale', refresh)
  }, [buffer])
  return failure
}

const scrolls = new WeakMap<Buffer, ReturnType<EditorView['scrollSnapshot']>>()

/** Holds the buffer's own editor, which outlives the tab being shown. */
function EditorPane({ buffer }: { buffer: Buffer }): ReactElement {
  const holder = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const { view } = buffer
    holder.current?.append(view.dom)
    view.dispatch({ effects: scrolls.get(buffer) })
    view.focus()
    return () => {
      scrolls.set(buffer, view.scrollSnapshot())
      view.dom.remove()
    }
  }, [buffer])
  return <div ref={holder} className="surface" />
}
