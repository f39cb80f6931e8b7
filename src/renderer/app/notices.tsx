import { X } from 'lucide-react'
import type { ReactElement } from 'react'
import { attempt, dismiss, useApp } from '../state/app'
import { Prose } from '../ui/prose'

export function Notices(): ReactElement {
  const notices = useApp((state) => state.notices)
  return (
    <div className="notices" role="status">
      {notices.map(({ text, action }) => (
        <div key={text} className="notice">
          <p>
            <Prose>{text}</Prose>
          </p>
          {action && (
            <button className="button" onClick={() => (dismiss(text), attempt(action.run()))}>
              {action.label}
            </button>
          )}
          <button className="button plain" aria-label="Dismiss" onClick={() => dismiss(text)}>
            <X size={14} />
          </button>
        </div>
      ))}
    </div>
  )
}
