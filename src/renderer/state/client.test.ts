import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { isCancelled } from '../ui/cancelled'
import { fakeClient } from './fake-bridge.test-helper'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const CHECKING = { what: 'Checking folders', done: 1, total: 4 }

test('each call of each window has an id of its own', () => {
  const windows = [fakeClient(), fakeClient()]
  for (const { call } of [...windows, ...windows]) void call('app.refresh', null)
  expect(new Set(windows.flatMap(({ sent }) => sent.map(({ request }) => request))).size).toBe(4)
})

test('an abort cancels that call, which fails as cancelled', async () => {
  const { call, sent } = fakeClient()
  const controller = new AbortController()
  const failure = call('files.effect', {}, { signal: controller.signal }).catch((error) => error)
  controller.abort()
  expect(sent[1]).toMatchObject({ name: 'app.cancel', input: { request: sent[0].request } })
  sent[0].reply({ ok: false, error: 'Cancelled.' })
  expect(isCancelled(await failure)).toBe(true)
})

test('nothing is sent for an abort before the call or after its reply', async () => {
  const { call, sent } = fakeClient()
  const controller = new AbortController()
  const answer = call('files.effect', {}, { signal: controller.signal })
  sent[0].reply({ ok: true, value: 1 })
  await answer
  controller.abort()
  await expect(call('files.effect', {}, { signal: controller.signal })).rejects.toSatisfy(isCancelled)
  expect(sent).toHaveLength(1)
})

test.each([
  ['projects.find', { ok: true, value: 'found so far' }, 'found so far'],
  ['changes.apply', { ok: false, error: 'The disk is full.' }, 'The disk is full.'],
  ['bulk.plan', { ok: true, value: 'a review' }, 'Cancelled.'],
])('%s, cancelled and then answered with %j, ends in %s', async (name, reply, expected) => {
  const { call, sent } = fakeClient()
  const controller = new AbortController()
  const outcome = call(name, {}, { signal: controller.signal }).catch((error) => error.message)
  controller.abort()
  sent[0].reply(reply)
  expect(await outcome).toBe(expected)
})

test('a plan shows from 400 ms until its reply, and can be cancelled there', async () => {
  const { call, sent, slowCalls } = fakeClient()
  const failure = call('skills.planImport', {}).catch((error) => error)
  vi.advanceTimersByTime(399)
  expect(slowCalls.getState()).toEqual([])
  vi.advanceTimersByTime(1)
  slowCalls.getState()[0].cancel()
  expect(slowCalls.getState()).toMatchObject([{ name: 'skills.planImport', isCancelling: true }])
  sent[0].reply({ ok: false, error: 'Cancelled.' })
  expect(isCancelled(await failure)).toBe(true)
  expect(slowCalls.getState()).toEqual([])
})

test('any other call shows only once it has told of progress, and never for another window', () => {
  const { call, sent, emit, slowCalls } = fakeClient()
  void call('findings.list', {})
  void call('projects.find', {}, { showsOwnProgress: true })
  vi.advanceTimersByTime(1000)
  emit('app.progress', { ...CHECKING, request: 'other-1' })
  emit('app.progress', { ...CHECKING, request: sent[1].request })
  expect(slowCalls.getState()).toEqual([])
  emit('app.progress', { ...CHECKING, request: sent[0].request })
  expect(slowCalls.getState()).toMatchObject([{ name: 'findings.list', progress: CHECKING }])
})
