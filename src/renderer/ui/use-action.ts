import { useEffect, useRef, useState } from 'react'
import { isCancelled } from './cancelled'

export interface Action {
  /** The signal is aborted when the component goes, for work that is then of no use. */
  run: (work: (signal: AbortSignal) => Promise<unknown>) => void
  isBusy: boolean
  error?: string
}

/** Work that a button starts, with its failure kept for showing beside the button. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false })
  const running = useRef<AbortController>(undefined)
  useEffect(() => () => running.current?.abort(), [])

  function run(work: (signal: AbortSignal) => Promise<unknown>): void {
    running.current = new AbortController()
    setState({ isBusy: true })
    work(running.current.signal).then(
      () => setState({ isBusy: false }),
      (error: Error) => setState({ isBusy: false, error: isCancelled(error) ? undefined : error.message }),
    )
  }
  return { ...state, run }
}
