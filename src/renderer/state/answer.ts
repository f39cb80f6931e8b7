// The logic of `useAnswer`, apart from React.
import { isCancelled } from '../ui/cancelled'
import { oneAtATime } from './one-at-a-time'

export interface Answer<Value> {
  /** Only ever the answer to the current question. */
  value?: Value
  /** While that is pending, the answer to the question before. It may be drawn as `Stale`, and never acted on. */
  earlier?: Value
  error?: string
  isPending: boolean
}

/** How a question ended. With neither value nor error, the user cancelled it. */
export interface Outcome<Value> {
  question: string
  value?: Value
  error?: string
}

export function answerTo<Value>(question: string | undefined, last: Outcome<Value> | undefined): Answer<Value> {
  if (question === undefined) return { isPending: false }
  if (last?.question !== question) return { earlier: last?.value, isPending: true }
  return { value: last.value, error: last.error, isPending: false }
}

interface Asking<Value> {
  question: string
  send: () => Promise<Value>
  /** Aborted when the question is replaced, or its screen has gone. Nothing is sent or reported after that. */
  signal: AbortSignal
  onOutcome: (outcome: Outcome<Value>) => void
  onUserCancel: () => void
}

/** A function that asks the question, and can be called again whenever the answer may have changed. */
export function askerOf<Value>({ question, send, signal, onOutcome, onUserCancel }: Asking<Value>): () => void {
  let value: Value | undefined
  return oneAtATime(async () => {
    if (signal.aborted) return
    let failure: Error | undefined
    try {
      value = await send()
    } catch (error) {
      failure = error as Error
    }
    if (signal.aborted) return
    if (failure && !isCancelled(failure)) {
      value = undefined
      return onOutcome({ question, error: failure.message })
    }
    // A cancelled refresh leaves the answer that this same question already has.
    onOutcome({ question, value })
    if (failure) onUserCancel()
  })
}
