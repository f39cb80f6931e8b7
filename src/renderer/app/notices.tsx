import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { attempt, dismiss, useApp } from '../state/app'
import { useIsDialogOpen } from '../ui/dialogs'
import { Prose } from '../ui/prose'
import { CallProgress } from './call-progress'

export function Notices(): ReactElement {
  const notices = useApp((state) => state.notices)
  const isDialogOpen = useIsDialogOpen()
  // A report of something done should not cover the buttons of the next dialog.
  const isBehind = isDialogOpen && notices.every(({ action }) => action)
  return (
    <div className="notices" role="status" data-behind={isBehind}>
      {notices.map(({ text, action }) => (
        <div key={text} className="notice">
          <p>
            <Prose>{text}</Prose>
          </p>
          {action && (
            <button
              className="button"
              onClick={() => {
                dismiss(text)
                attempt(action.run())
              }}
            >
              {action.label}
            </button>
          )}
          <button className="button plain" aria-label="Dismiss" onClick={() => dismiss(text)}>
            <X size={14} />
          </button>
        </div>
      ))}
      {!isDialogOpen && <CallProgress />}
    </div>
  )
}
