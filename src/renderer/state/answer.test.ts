import { expect, test, vi } from 'vitest'
import { answerTo, askerOf } from './answer'
import { fakeClient } from './fake-bridge.test-helper'

test('the answer to another question is never the value', () => {
  const last = { question: 'open', value: ['a finding'] }
  expect(answerTo('open', last)).toEqual({ value: ['a finding'], isPending: false })
  expect(answerTo('dismissed', last)).toEqual({ earlier: ['a finding'], isPending: true })
  expect(answerTo('dismissed', { question: 'open', error: 'No.' })).toEqual({ isPending: true })
  expect(answerTo(undefined, last)).toEqual({ isPending: false })
})

function asking() {
  const { call, sent } = fakeClient()
  const controller = new AbortController()
  const { signal } = controller
  const outcomes = []
  const onUserCancel = vi.fn()
  const send = () => call('findings.list', {}, { signal })
  const ask = askerOf({ question: 'q', send, signal, onOutcome: (outcome) => outcomes.push(outcome), onUserCancel })
  async function reply(index, answer) {
    sent[index].reply(answer)
    await new Promise((resolve) => setTimeout(resolve))
  }
  ask()
  return { ask, sent, reply, outcomes, onUserCancel, controller }
}

test('changes during a call make it ask just once more', async () => {
  const { ask, sent, reply, outcomes } = asking()
  ask()
  ask()
  await reply(0, { ok: true, value: 1 })
  await reply(1, { ok: false, error: 'It is gone.' })
  expect(sent).toHaveLength(2)
  expect(outcomes).toEqual([
    { question: 'q', value: 1 },
    { question: 'q', error: 'It is gone.' },
  ])
})

test('a replaced question is cancelled, not asked again, and its late answer is dropped', async () => {
  const { ask, sent, reply, outcomes, controller } = asking()
  ask()
  controller.abort()
  await reply(0, { ok: true, value: 1 })
  expect(sent.map(({ name }) => name)).toEqual(['findings.list', 'app.cancel'])
  expect(outcomes).toEqual([])
})

test('a cancel by the user is no error, and leaves the answer that the question has', async () => {
  const { ask, reply, outcomes, onUserCancel } = asking()
  await reply(0, { ok: true, value: 1 })
  ask()
  await reply(1, { ok: false, error: 'Cancelled.' })
  expect(outcomes[1]).toEqual({ question: 'q', value: 1 })
  expect(onUserCancel).toHaveBeenCalledOnce()
})
