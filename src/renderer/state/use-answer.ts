import { useEffect, useState } from 'react'
import type { CallName, Events, Input, Output } from '../../shared/api'
import { answerTo, askerOf, type Answer, type Outcome } from './answer'
import { call, on } from './api'
import { notify } from './app'

/** The answer to a call, asked again whenever `staleOn` says so. No input means no question. */
export function useAnswer<Name extends CallName>(
  name: Name,
  input: Input<Name> | undefined,
  staleOn: keyof Events | (keyof Events)[] = 'preview.stale',
): Answer<Output<Name>> {
  const question = input === undefined ? undefined : JSON.stringify([name, input])
  const events = [staleOn].flat().join()
  const [last, setLast] = useState<Outcome<Output<Name>>>()
  if (question === undefined && last) setLast(undefined)

  useEffect(() => {
    if (question === undefined) return
    const [askedName, askedInput] = JSON.parse(question) as [Name, Input<Name>]
    const controller = new AbortController()
    const { signal } = controller
    const ask = askerOf({
      question,
      signal,
      send: () => call(askedName, askedInput, { signal }),
      onOutcome: setLast,
      onUserCancel: () => notify('Stopped, so this screen is not up to date.', { label: 'Start again', run: askAgain }),
    })
    const askAgain = (): Promise<void> => Promise.resolve().then(ask)
    ask()
    const listeners = events.split(',').map((event) => on(event as keyof Events, ask))
    return () => {
      controller.abort()
      for (const stop of listeners) stop()
    }
  }, [question, events])

  return answerTo(question, last)
}
