import { useEffect, useState } from 'react'
import type { CallName, Events, Input, Output } from '../../shared/api'
import { call, on } from '../api'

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
    let latest = 0
    function ask(): void {
      const turn = ++latest
      call(name, JSON.parse(question as string) as Input<Name>).then(
        (value) => turn === latest && setSettled({ question, value }),
        (error: Error) => turn === latest && setSettled({ question, error: error.message }),
      )
    }
    ask()
    const stop = on(staleOn, ask)
    return () => {
      latest = -1
      stop()
    }
  }, [name, question, staleOn])

  if (question === undefined) return { isPending: false }
  const isPending = settled.question !== question
  return { value: settled.value, error: isPending ? undefined : settled.error, isPending }
}
