import { useEffect, useEffectEvent, type ReactElement } from 'react'
import type { Offer } from '../../../../shared/skills'
import { call } from '../../../state/api'
import { Dialog } from '../../../ui/dialog'
import { closeDialog, showDialog } from '../../../ui/dialogs'
import { isCancelled } from '../../../ui/cancelled'
import { useAction } from '../../../ui/use-action'
import { OfferDialog } from './offer-dialog'

/** Of these skills, or of all that have a source. */
export function checkForUpdates(keys?: string[]): void {
  showDialog(<Fetching title="Updates" fetch={(signal) => call('skills.fetchUpdates', { keys }, { signal })} />)
}

export function installMissing(from: string[]): void {
  showDialog(<Fetching title="Missing skills" fetch={(signal) => call('skills.fetchMissing', { from }, { signal })} />)
}

/** Closing it stops the download. */
function Fetching({ title, fetch }: { title: string; fetch: (signal: AbortSignal) => Promise<Offer> }): ReactElement {
  const { run, error } = useAction()
  const start = useEffectEvent(() =>
    run(async (signal) => {
      try {
        showDialog(<OfferDialog title={title} offer={await fetch(signal)} />)
      } catch (failure) {
        if (isCancelled(failure as Error) && !signal.aborted) closeDialog()
        throw failure
      }
    }),
  )
  useEffect(() => start(), [])
  return (
    <Dialog title={title} about="Reading the sources. Nothing is written yet." error={error} onClose={closeDialog} />
  )
}
