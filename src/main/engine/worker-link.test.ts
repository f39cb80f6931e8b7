import { EventEmitter } from 'node:events'
import { MessageChannel } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { InputError } from '../../core/base/input-error'
import { NO_CALLER } from '../platform/caller'
import { JobPool } from './job-pool'
import { answerCalls, WorkerLink } from './worker-link'

const METHODS = {
  double: (input) => input * 2,
  refuse: () => Promise.reject(new InputError('No.')),
  announce: (input, _, emit) => emit(input),
  wait: (_, { signal, progress }) =>
    new Promise((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason))
      progress({ what: 'Waiting', done: 1, total: 2 })
    }),
}

/** A stand-in for a thread, whose messages go through a real channel. */
function spawner() {
  const workers = []
  function spawn() {
    const { port1, port2 } = new MessageChannel()
    answerCalls(port2, (emit) => (name, input, caller) => METHODS[name](input, caller, emit))
    const worker = Object.assign(new EventEmitter(), {
      postMessage: (message) => port1.postMessage(message),
      terminate: async () => (port1.close(), worker.emit('exit')),
    })
    port1.on('message', (message) => worker.emit('message', message))
    onTestFinished(() => port1.close())
    workers.push(worker)
    return worker
  }
  return { workers, spawn }
}

test('answers, refusals and events cross the link', async () => {
  const event = vi.fn()
  const link = new WorkerLink(spawner().spawn, { event })
  expect(await link.call('double', 21)).toBe(42)
  await expect(link.call('refuse')).rejects.toBeInstanceOf(InputError)
  await link.call('announce', 'news')
  expect(event.mock.calls).toEqual([['news']])
})

test('progress comes to its own caller, and a cancel stops that call alone', async () => {
  const link = new WorkerLink(spawner().spawn)
  const [one, other] = [new AbortController(), new AbortController()]
  const progress = vi.fn(() => one.abort())
  const left = link.call('wait', null, { signal: other.signal, progress() {} })
  await expect(link.call('wait', null, { signal: one.signal, progress })).rejects.toThrow('Cancelled.')
  expect([progress.mock.calls, link.load]).toEqual([[[{ what: 'Waiting', done: 1, total: 2 }]], 1])
  other.abort()
  await expect(left).rejects.toThrow('Cancelled.')
})

test('a crash fails the calls that wait, and the next call starts another worker', async () => {
  const { workers, spawn } = spawner()
  const recover = vi.fn()
  const link = new WorkerLink(spawn, { recover })
  const waiting = link.call('wait')
  workers[0].emit('error', new Error('out of memory'))
  await workers[0].terminate()
  await expect(waiting).rejects.toThrow('interrupted (out of memory)')
  expect(await link.call('double', 1)).toBe(2)
  await vi.waitFor(() => expect(recover).toHaveBeenCalledWith('out of memory'))
  await link.stop()
  await expect(link.call('double', 1)).rejects.toThrow('closing')
  expect(workers).toHaveLength(2)
})

test('the pool starts a thread only when the others are busy, and no more than its size', async () => {
  const { workers, spawn } = spawner()
  METHODS.run = (job) => job
  const pool = new JobPool(spawn, 2)
  for (const job of [1, 2]) await pool.run(job, NO_CALLER)
  expect(workers).toHaveLength(1)
  expect(await Promise.all([1, 2, 3].map((job) => pool.run(job, NO_CALLER)))).toEqual([1, 2, 3])
  expect(workers).toHaveLength(2)
})
