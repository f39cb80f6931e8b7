import { review } from '../../parts/changes/review'
import { call } from '../../state/api'
import { notifyOfFailure, useApp } from '../../state/app'
import { baseName } from '../../state/paths'
import { go, useRoute } from '../../state/route'
import { leftDrafts, markUnsaved, useTabs } from '../../state/tabs'
import { Ask } from '../../ui/ask'
import { showDialog } from '../../ui/dialogs'
import { Buffer, type BufferHost, type BufferState } from './buffer'
import { createView } from './code/view'

const host: BufferHost = { call, createView, review, markUnsaved, onFailure: notifyOfFailure }
const buffers = new Map<string, Buffer>()

export async function bufferFor(path: string): Promise<Buffer> {
  const known = buffers.get(path)
  if (known) return known
  const draft = leftDrafts.get(path)
  // A draft is shown even if its file can no longer be opened.
  const file = await call('files.open', { path }).catch((error: Error) => {
    if (!draft) throw error
    return { path, exists: false, isUtf8: true, lock: error.message, ...draft.base }
  })
  const buffer = buffers.get(path) ?? new Buffer(host, file, draft)
  buffers.set(path, buffer)
  leftDrafts.delete(path)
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
    await call('drafts.drop', { path })
    removeTab(path)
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

function removeTab(path: string): void {
  buffers.get(path)?.close()
  buffers.delete(path)
  leftDrafts.delete(path)
  markUnsaved(path, false)
  const { paths, current } = useTabs.getState()
  const rest = paths.filter((other) => other !== path)
  const next = current === path ? rest[Math.min(paths.indexOf(path), rest.length - 1)] : current
  useTabs.setState({ paths: rest, current: next })
  if (useRoute.getState().route.screen === 'files') go({ screen: 'files', path: next })
}

addEventListener('beforeunload', (event) => {
  const unkept = [...buffers.values()].filter((buffer) => !buffer.isKept)
  for (const buffer of unkept) buffer.settle()
  // The desktop finishes the write before it quits. A browser would abandon the request.
  if (unkept.length > 0 && !useApp.getState().isDesktop) event.preventDefault()
})
