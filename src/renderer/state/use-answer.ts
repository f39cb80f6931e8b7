import { useEffect, useState } from 'react'
import type { CallName, Events, Input, Output } from '../../shared/api'
import { answerTo, askerOf, type Answer, type Outcome } from './answer'
import { AnswersAhead } from './answers-ahead'
import { call, on } from './api'
import { notify } from './app'

const questionOf = <Name extends CallName>(name: Name, input: Input<Name>): string => JSON.stringify([name, input])

const ahead = new AnswersAhead((question) => call(...(JSON.parse(question) as [CallName, never])))
on('preview.stale', () => ahead.forget())

/** Starts a call that `useAnswer` is about to make, or may. Only for those that go stale with the previews. */
export function askAhead<Name extends CallName>(name: Name, input: Input<Name>, { isGuess = false } = {}): void {
  if (isGuess) ahead.guess(questionOf(name, input))
  else ahead.ask(questionOf(name, input))
}

/** The answer to a call, asked again whenever `staleOn` says so. No input means no question. */
export function useAnswer<Name extends CallName>(
  name: Name,
  input: Input<Name> | undefined,
  staleOn: keyof Events | (keyof Events)[] = 'preview.stale',
): Answer<Output<Name>> {
  const question = input === undefined ? undefined : questionOf(name, input)
  const events = [staleOn].flat().join()
  const [last, setLast] = useState<Outcome<Output<Name>>>()
  if (question === undefined && last) setLast(undefined)
  const ready = question !== undefined && question !== last?.question && ahead.peek(question)
  if (ready) setLast(ready as Outcome<Output<Name>>)

  useEffect(() => {
    if (question === undefined) return
    const [askedName, askedInput] = JSON.parse(question) as [Name, Input<Name>]
    const controller = new AbortController()
    const { signal } = controller
    const ask = askerOf({
      question,
      signal,
      send: () =>
        (ahead.take(question) as Promise<Output<Name>> | undefined) ?? call(askedName, askedInput, { signal }),
      onOutcome: (outcome) => setLast((shown) => (isSame(shown, outcome) ? shown : outcome)),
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

function isSame<Value>(shown: Outcome<Value> | undefined, { question, value, error }: Outcome<Value>): boolean {
  return shown?.question === question && shown.value === value && shown.error === error
}
