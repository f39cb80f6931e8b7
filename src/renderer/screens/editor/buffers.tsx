import { review } from '../../parts/changes/review'
import { listIfLibraryFile } from '../../parts/library/to-commit'
import { call, on } from '../../state/api'
import { attempt, notifyOfFailure, useApp } from '../../state/app'
import { baseName } from '../../state/paths'
import { isHandedOver } from '../../state/reconnect'
import { go, replaceRoute, useRoute } from '../../state/route'
import { drafts, markUnsaved, useTabs } from '../../state/tabs'
import { useConnection } from '../../state/web-bridge'
import { Ask } from '../../ui/ask'
import { showDialog } from '../../ui/dialogs'
import { Buffer, type BufferHost, type BufferState } from './buffer'
import { createView } from './code/view'

const host: BufferHost = {
  call,
  drafts,
  createView,
  review,
  markUnsaved,
  onSaved: (...saved) => attempt(listIfLibraryFile(...saved)),
  onFailure: notifyOfFailure,
}
const buffers = new Map<string, Buffer>()

export async function bufferFor(path: string): Promise<Buffer> {
  const known = buffers.get(path)
  if (known) return known
  const left = await drafts.list(path).catch(() => drafts.withWaiting([], path))
  const draft = left.find(({ isSetAside }) => !isSetAside)
  // A draft is shown even if its file can no longer be opened.
  const file = await call('files.open', { path }).catch((error: Error) => {
    if (left.length === 0) throw error
    return { path, exists: false, isUtf8: true, lock: error.message, text: '', stamp: 'unknown' }
  })
  const opened = buffers.get(path)
  if (opened) return opened
  const buffer = new Buffer(host, file, draft)
  // Copies of one text, from windows that both showed it, are one draft to the user.
  for (const copy of left) if (copy !== draft && copy.text === draft?.text) buffer.draft.absorb(copy)
  buffers.set(path, buffer)
  if (left.length > 0) attempt(buffer.lookAtDrafts())
  return buffer
}

/** Another tab with unsaved text for the same file, by way of a link. */
export function twinOf({ path, store }: Buffer): string | undefined {
  const realOf = ({ file }: BufferState): string => file.realPath ?? file.path
  return [...buffers].find(
    ([other, buffer]) =>
      other !== path &&
      buffer.store.getState().isUnsaved &&
      realOf(buffer.store.getState()) === realOf(store.getState()),
  )?.[0]
}

export function closeTab(path: string): void {
  buffers.get(path)?.settle()
  if (!useTabs.getState().unsaved.includes(path)) return removeTab(path)
  async function discard(): Promise<void> {
    const buffer = await bufferFor(path)
    removeTab(path)
    await buffer.draft.keep(undefined)
  }
  const about = 'It has not been saved, so history does not have it. If you leave the tab open, the text is kept.'
  showDialog(
    <Ask
      title={`Throw away your changes to \`${baseName(path)}\`?`}
      about={about}
      action="Throw them away"
      isDangerous
      onAnswer={discard}
    />,
  )
}

/** The file's tab, and the page if it shows it, go to its new path. Unsaved text stays where it was typed. */
export function moveTab(from: string, to: string): void {
  if (from === to || buffers.get(from)?.isUnsaved) return
  buffers.get(from)?.close()
  buffers.delete(from)
  useTabs.setState(({ paths, current }) => ({
    paths: [...new Set(paths.map((path) => (path === from ? to : path)))],
    current: current === from ? to : current,
  }))
  const { route } = useRoute.getState()
  if (route.screen === 'files' && route.path === from) replaceRoute({ screen: 'files', path: to })
}

function removeTab(path: string): void {
  buffers.get(path)?.close()
  buffers.delete(path)
  markUnsaved(path, false)
  const { paths, current } = useTabs.getState()
  const rest = paths.filter((other) => other !== path)
  const next = current === path ? rest[Math.min(paths.indexOf(path), rest.length - 1)] : current
  useTabs.setState({ paths: rest, current: next })
  if (useRoute.getState().route.screen === 'files') go({ screen: 'files', path: next })
}

function catchUp(buffer: Buffer): void {
  // If another window has saved this same text, there is no draft to write again.
  const refreshed = buffer.isUnsaved ? buffer.refresh() : undefined
  // A failure shows in the banners.
  void Promise.allSettled([refreshed]).then(() => buffer.lookAtDrafts().catch(() => undefined))
}

on('drafts.changed', ({ path, writer }) => {
  const buffer = buffers.get(path)
  if (buffer && writer !== buffer.draft.id) catchUp(buffer)
})
// The windows of another Foreword on the same data folder send no events here.
addEventListener('focus', () => buffers.forEach(catchUp))
useConnection.subscribe(({ isLost }, before) => {
  if (before.isLost && !isLost) void drafts.flush().then(() => buffers.forEach(catchUp))
})

addEventListener('beforeunload', (event) => {
  if (isHandedOver) return
  const unkept = [...buffers.values()].filter((buffer) => !buffer.isKept)
  for (const buffer of unkept) {
    buffer.settle()
    buffer.draft.keepInBrowser()
  }
  // The desktop finishes the write before it quits. A browser would abandon the request.
  const unwritten = drafts.unwritten.getState()
  const isAtRisk = useApp.getState().isDesktop
    ? unwritten.some(({ isInBrowser }) => !isInBrowser)
    : unkept.length + unwritten.length > 0
  if (isAtRisk) event.preventDefault()
})
