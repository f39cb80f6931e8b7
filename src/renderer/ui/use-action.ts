import { useState } from 'react'

export interface Action {
  run: (work: () => Promise<unknown>) => void
  isBusy: boolean
  error?: string
}

/** Work that a button starts, with its failure kept for showing beside the button. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false })
  function run(work: () => Promise<unknown>): void {
    setState({ isBusy: true })
    work().then(
      () => setState({ isBusy: false }),
      (error: Error) => setState({ isBusy: false, error: error.message }),
    )
  }
  return { ...state, run }
}
