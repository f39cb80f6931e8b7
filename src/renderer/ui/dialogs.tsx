import { createContext, type ReactElement, type ReactNode, type SyntheticEvent } from 'react'
import { create } from 'zustand'
import { ErrorBoundary } from './error-boundary'

const useDialog = create<{ shown?: ReactElement; turn: number }>(() => ({ turn: 0 }))

/** What had the focus before the first of a run of dialogs. */
let opener: Element | null = null

/** Whether text has been written in this run of dialogs. */
let hasWriting = false

export const isDialogOpen = (): boolean => useDialog.getState().shown !== undefined

export const useIsDialogOpen = (): boolean => useDialog(({ shown }) => shown !== undefined)

/** What every dialog shows above its buttons, since nothing outside it can be reached. */
export const DialogStatus = createContext<ReactNode>(null)

/** Shows a dialog in place of any other. */
export function showDialog(dialog: ReactElement): void {
  // A menu is gone by the time the dialog closes, so its button stands for it.
  const menu = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby')
  if (!isDialogOpen() && !document.activeElement?.closest('[role=dialog]'))
    opener = menu ? document.getElementById(menu) : document.activeElement
  useDialog.setState(({ turn }) => ({ shown: dialog, turn: turn + 1 }))
}

export function closeDialog(): void {
  hasWriting = false
  useDialog.setState({ shown: undefined })
}

/** For a dialog that opens with text that was written earlier. */
export function noteWriting(): void {
  hasWriting = true
}

/** For a dialog's input events. A box whose text is kept as a draft says so with `data-has-draft`. */
export function noteInput({ target }: SyntheticEvent): void {
  const box = target instanceof HTMLElement && target.closest('textarea, [contenteditable=true]')
  if (box && !box.hasAttribute('data-has-draft')) noteWriting()
}

/** A dialog goes with the page that it was opened on, unless written text would go with it. */
export function leaveDialog(): void {
  if (!hasWriting) closeDialog()
}

/** For `beforeunload`, since a dialog's text has no draft. */
export function askBeforeLosingWriting(event: Event): void {
  if (hasWriting) event.preventDefault()
}

/** For a dialog's `onCloseAutoFocus`: gives the focus back, unless something else has taken it. */
export function returnFocus(event: Event): void {
  event.preventDefault()
  if (isDialogOpen() || document.activeElement !== document.body) return
  const target = opener?.isConnected && opener !== document.body ? opener : document.querySelector('main')
  if (target instanceof HTMLElement) target.focus()
}

export function Dialogs({ status }: { status: ReactNode }): ReactNode {
  const { shown, turn } = useDialog()
  return (
    shown && (
      <ErrorBoundary key={turn} onError={closeDialog}>
        <DialogStatus value={status}>{shown}</DialogStatus>
      </ErrorBoundary>
    )
  )
}
