import { useState, type ReactElement } from 'react'
import { Dialog } from './dialog'
import { closeDialog } from './dialogs'
import { useAction } from './use-action'

interface Props {
  title: string
  about?: string
  /** The main button's words. */
  action: string
  isDangerous?: boolean
  /** Without this, it only asks yes or no. */
  field?: { label: string; initial?: string }
  /** Return `'handed-on'` if it has shown another dialog. The signal is aborted when this one closes. */
  onAnswer: (text: string, signal: AbortSignal) => Promise<unknown>
}

/** A small dialog that asks one thing. */
export function Ask({ title, about, action, isDangerous, field, onAnswer }: Props): ReactElement {
  const [text, setText] = useState(field?.initial ?? '')
  const { run, isBusy, error } = useAction()
  const button = (
    <button
      className={`button ${isDangerous ? 'dangerous' : 'primary'}`}
      disabled={isBusy || (field && text.trim() === '')}
    >
      {action}
    </button>
  )
  async function answer(signal: AbortSignal): Promise<void> {
    const outcome = await onAnswer(text.trim(), signal)
    if (outcome !== 'handed-on') closeDialog()
  }
  return (
    <Dialog
      title={title}
      about={about}
      actions={button}
      error={error}
      onClose={closeDialog}
      onSubmit={() => run(answer)}
    >
      {field && (
        <label className="field">
          <input
            aria-label={field.label}
            placeholder={field.label}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
      )}
    </Dialog>
  )
}
