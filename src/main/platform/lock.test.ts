import { spawnSync } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { withLock } from './lock'
import { causeOf, writeWhole } from './write-whole'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

function setUp() {
  const sandbox = sandboxWith({ 'data/file': 'old' })
  const file = sandbox.path('data/file')
  const lock = `${file}.lock`
  const write = () => writeWhole(file, 'new', { temporary: `${file}.tmp` })
  const isWaiting = (work) => Promise.race([work.then(() => false), setTimeout(100, true)])
  /** Leaves the lock as a process that was killed while it held it would. */
  async function abandon() {
    const owner = await withLock(file, async () => JSON.parse(readFileSync(`${lock}-owner`, 'utf8')))
    mkdirSync(lock)
    const { pid } = spawnSync(process.execPath, ['--version'])
    writeFileSync(`${lock}-owner`, JSON.stringify({ ...owner, pid, time: statSync(lock).mtimeMs }))
  }
  return { file, lock, write, isWaiting, abandon, names: () => readdirSync(sandbox.path('data')) }
}

test('no signal is caught, so Ctrl-C stops synchronous work', async () => {
  const { file, names } = setUp()
  const listeners = await withLock(file, async () => ['SIGINT', 'SIGHUP'].flatMap((name) => process.listeners(name)))
  expect([listeners, names()]).toEqual([[], ['file']])
})

test('the lock of a process that has ended is taken at once', async () => {
  const { file, abandon, isWaiting, names } = setUp()
  await abandon()
  expect([await isWaiting(withLock(file, async () => {})), names()]).toEqual([false, ['file']])
})

test('a released build’s lock is waited for, whoever held it before', async () => {
  const { file, lock, abandon, isWaiting } = setUp()
  await abandon()
  utimesSync(lock, new Date(), new Date(Date.now() + 1000))
  const work = withLock(file, async () => {})
  expect(await isWaiting(work)).toBe(true)
  rmdirSync(lock)
  await work
})

test('a lock dated in the future is taken over once it has stood still for five seconds', async () => {
  const { file, lock, write, isWaiting } = setUp()
  mkdirSync(lock)
  utimesSync(lock, new Date(), new Date(Date.now() + 3_600_000))
  const work = withLock(file, write)
  expect(await isWaiting(work)).toBe(true)
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 5001)
  await work
  expect(readFileSync(file, 'utf8')).toBe('new')
})

test('a holder keeps the folder empty and fresh, and goes on after a pause in which nobody took it', async () => {
  const { file, lock, write } = setUp()
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] })
  await withLock(file, async () => {
    vi.advanceTimersByTime(4000)
    expect([readdirSync(lock), Date.now() - statSync(lock).mtimeMs < 1001]).toEqual([[], true])
    vi.setSystemTime(Date.now() + 6000)
    await write()
  })
  expect([readFileSync(file, 'utf8'), existsSync(lock)]).toEqual(['new', false])
})

test('a holder whose lock was taken over writes nothing, says why, and leaves the new lock', async () => {
  const { file, lock, write } = setUp()
  const cause = await withLock(file, () => {
    utimesSync(lock, new Date(), new Date(Date.now() + 6000))
    return write()
  }).catch(causeOf)
  expect([cause, readFileSync(file, 'utf8'), existsSync(lock)]).toEqual([
    expect.stringContaining('another Foreword process took over'),
    'old',
    true,
  ])
})
