import { Suspense, type ReactElement, type ReactNode } from 'react'
import { create } from 'zustand'

const useDialog = create<{ shown?: ReactElement; turn: number }>(() => ({ turn: 0 }))

/** Shows a dialog in place of any other. */
export function showDialog(dialog: ReactElement): void {
  useDialog.setState(({ turn }) => ({ shown: dialog, turn: turn + 1 }))
}

export function closeDialog(): void {
  useDialog.setState({ shown: undefined })
}

export function Dialogs(): ReactNode {
  const { shown, turn } = useDialog()
  return shown && <Suspense key={turn}>{shown}</Suspense>
}
