import type { ReactElement } from 'react'
import { reconnect } from '../state/reconnect'
import { useConnection } from '../state/web-bridge'
import { Ask } from '../ui/ask'
import { showDialog } from '../ui/dialogs'

export function ConnectionBanner(): ReactElement | null {
  if (!useConnection(({ isLost }) => isLost)) return null
  const ask = (
    <Ask
      title="Reconnect to Foreword"
      about="Run `foreword serve` again, and paste the address that it prints. Your unsaved text is carried over."
      action="Reconnect"
      field={{ label: 'The new address' }}
      onAnswer={reconnect}
    />
  )
  return (
    <div className="banner bad" role="alert">
      <p>
        <b>The connection to Foreword is lost.</b> Nothing can be saved, and this page may be out of date.
      </p>
      <button className="button" onClick={() => showDialog(ask)}>
        Reconnect…
      </button>
    </div>
  )
}
