import { isolateHistory } from '@codemirror/commands'
import { ChevronDown } from 'lucide-react'
import type { ReactElement } from 'react'
import { useStore } from 'zustand'
import { review } from '../../parts/changes/review'
import { askToForget } from '../../parts/history/forget'
import { call } from '../../state/api'
import { attempt, dismiss, notify, useApp } from '../../state/app'
import { useAnswer } from '../../state/use-answer'
import { Ask } from '../../ui/ask'
import { showDialog } from '../../ui/dialogs'
import { count } from '../../ui/format'
import { Menu } from '../../ui/menu'
import type { Buffer } from './buffer'
import { insertTemplate } from './code/fields'
import { forgetStubs, unfilled } from './code/stubs'
import { RenameFile } from './rename-file'

const NOTICE_MILLISECONDS = 6000

export async function insertTemplateInto(buffer: Buffer, id: string): Promise<void> {
  insertTemplate(buffer.view, await call('templates.fill', { id, path: buffer.path }))
}

/** Saves, without the lines of a template that were never filled in. */
export async function saveFilledIn(buffer: Buffer): Promise<void> {
  const { view } = buffer
  const { ranges, count: lines } = unfilled(view.state)
  if (lines > 0) {
    const dropping = view.state.update({ changes: ranges, annotations: isolateHistory.of('full') })
    if (dropping.newDoc.toString().trim() === '')
      return notify('Nothing is filled in yet, so there is nothing to save.')
    view.dispatch(dropping)
    const text = `The save leaves out ${count(lines, 'unfilled line')} of the template.`
    notify(text)
    setTimeout(() => dismiss(text), NOTICE_MILLISECONDS)
  }
  // What has been saved once is the user's.
  view.dispatch({ effects: forgetStubs.of(null) })
  await buffer.save()
}

export function TemplateMenu({ buffer }: { buffer: Buffer }): ReactElement {
  const { value: templates = [] } = useAnswer('templates.list', null, 'templates.changed')
  const isEmpty = useStore(buffer.store, ({ text }) => text.trim() === '')
  function saveAsTemplate(): void {
    const { from, to } = buffer.view.state.selection.main
    const body = from < to ? buffer.view.state.sliceDoc(from, to) : buffer.text
    const about = `${from < to ? 'The selected text' : 'The whole text'} joins the list under “Insert template”.`
    showDialog(
      <Ask
        title="Save as a template"
        about={about}
        action="Save"
        field={{ label: 'Name' }}
        onAnswer={(title) => call('templates.add', { title, body })}
      />,
    )
  }
  const items = templates
    .filter(({ purpose }) => isEmpty || purpose === 'section')
    .map(({ id, title, purpose, isOwn }) => ({
      label: title,
      hint: isOwn ? 'yours' : purpose === 'section' ? 'section' : 'whole file',
      run: () => attempt(insertTemplateInto(buffer, id)),
    }))
  return (
    <Menu
      label="Templates"
      items={[...items, !isEmpty && { label: 'Save as a template…', run: saveAsTemplate }]}
      keepsFocusAway
    >
      <button className="button">
        Insert template <ChevronDown size={14} />
      </button>
    </Menu>
  )
}

export function FileMenu({ buffer }: { buffer: Buffer }): ReactElement {
  const { file, isUnsaved } = useStore(buffer.store)
  const isDesktop = useApp((state) => state.isDesktop)
  const { path, exists, isOfPlugin } = file
  const isChangeable = exists && !isOfPlugin

  // Once the disk has moved on, the editor may hold the only copy of what it showed.
  const goBack = (): void => (buffer.base.stamp === file.stamp ? buffer.resolve(file.text) : buffer.takeDisk())
  const items = [
    isDesktop &&
      exists && { label: 'Open in my editor', run: () => attempt(call('files.showOutside', { path, how: 'edit' })) },
    isDesktop &&
      exists && {
        label: 'Show in the file manager',
        run: () => attempt(call('files.showOutside', { path, how: 'reveal' })),
      },
    { label: 'Copy the path', run: () => attempt(navigator.clipboard.writeText(path)) },
    isUnsaved && { label: 'Go back to the saved text', run: goBack },
    isChangeable && {
      label: 'Rename or move…',
      run: () => showDialog(<RenameFile buffer={buffer} />),
    },
    isChangeable && {
      label: 'Delete…',
      run: () => attempt(review(call('files.planDelete', { path }))),
      isDangerous: true,
    },
    { label: 'Forget its history…', run: () => askToForget(path), isDangerous: true },
  ]
  return <Menu label="File actions" items={items} />
}
