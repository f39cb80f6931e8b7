import { Dialog as Modal } from 'radix-ui'
import { use, type ReactElement, type ReactNode } from 'react'
import { DialogStatus, noteInput, returnFocus } from './dialogs'
import { Prose } from './prose'

interface Props {
  title: string
  /** A sentence under the title. */
  about?: string
  size?: 'small' | 'medium' | 'large'
  /** The buttons, the main one last. */
  actions?: ReactNode
  /** The words on the button that closes it, where “Cancel” would be unclear. */
  cancel?: string
  error?: string
  onClose: () => void
  /** What Enter in a field does. */
  onSubmit?: () => void
  children?: ReactNode
}

/** It is open for as long as it is drawn. */
export function Dialog({
  title,
  about,
  size = 'small',
  actions,
  cancel = actions ? 'Cancel' : 'Close',
  error,
  onClose,
  onSubmit,
  children,
}: Props): ReactElement {
  const status = use(DialogStatus)
  return (
    <Modal.Root open onOpenChange={onClose}>
      <Modal.Portal>
        <Modal.Overlay className="overlay" />
        <Modal.Content
          onCloseAutoFocus={returnFocus}
          onInteractOutside={(event) => actions && event.preventDefault()}
          className={`dialog ${size}`}
          {...(about ? {} : { 'aria-describedby': undefined })}
        >
          <form
            onInput={noteInput}
            onPaste={noteInput}
            onSubmit={(event) => {
              event.preventDefault()
              onSubmit?.()
            }}
          >
            <header>
              <Modal.Title>
                <Prose>{title}</Prose>
              </Modal.Title>
              {about && (
                <Modal.Description className="faint">
                  <Prose>{about}</Prose>
                </Modal.Description>
              )}
            </header>
            {children && (
              <div className="dialog-body" tabIndex={size === 'large' ? 0 : undefined}>
                {children}
              </div>
            )}
            {error && (
              <p className="error" role="alert">
                <Prose>{error}</Prose>
              </p>
            )}
            {status}
            <footer>
              <Modal.Close className="button">{cancel}</Modal.Close>
              {actions}
            </footer>
          </form>
        </Modal.Content>
      </Modal.Portal>
    </Modal.Root>
  )
}
