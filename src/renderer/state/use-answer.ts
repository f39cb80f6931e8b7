import { useEffect, useState } from 'react'
import type { CallName, Events, Input, Output } from '../../shared/api'
import { call, on } from './api'
import { oneAtATime } from './one-at-a-time'

export interface Answer<Value> {
  /** While a new question is pending, this is still the answer to the last one, so that nothing flickers. */
  value?: Value
  error?: string
  isPending: boolean
}

/** The answer to a call, asked again whenever `staleOn` says so. No input means no question. */
export function useAnswer<Name extends CallName>(
  name: Name,
  input: Input<Name> | undefined,
  staleOn: keyof Events = 'preview.stale',
): Answer<Output<Name>> {
  const question = JSON.stringify(input) as string | undefined
  const [settled, setSettled] = useState<{ question?: string; value?: Output<Name>; error?: string }>({})

  useEffect(() => {
    if (question === undefined) return
    let isWanted = true
    const ask = oneAtATime(async () => {
      if (!isWanted) return
      const answer = await call(name, JSON.parse(question) as Input<Name>).then(
        (value) => ({ value }),
        (error: Error) => ({ error: error.message }),
      )
      if (isWanted) setSettled({ question, ...answer })
    })
    ask()
    const stop = on(staleOn, ask)
    return () => {
      isWanted = false
      stop()
    }
  }, [name, question, staleOn])

  if (question === undefined) return { isPending: false }
  const isPending = settled.question !== question
  return { value: settled.value, error: isPending ? undefined : settled.error, isPending }
}
