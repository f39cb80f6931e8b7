import { chmodSync, readFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { withLoginShell } from './login-shell'

function setUp(profile, files = {}) {
  const sandbox = sandboxWith({ 'home/.bash_profile': profile, ...files })
  return { sandbox, own: { HOME: sandbox.home, SHELL: '/bin/bash', PATH: '/usr/bin:/bin' } }
}

function isRunning(pid) {
  try {
    process.kill(pid, 0)
    // One that has ended stays listed until it is collected.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

describe.skipIf(process.platform === 'win32')('the login shell', () => {
  test('gives its variables past a greeting and a prompt, and the app’s own win', async () => {
    const { own } = setUp('echo Hello; read answer; export A="one\ntwo=2" B=shell PATH=/mine')
    const listeners = process.listenerCount('SIGINT')
    const reading = withLoginShell({ ...own, B: 'own' })
    expect(process.listenerCount('SIGINT')).toBe(listeners)
    expect(await reading).toMatchObject({ A: 'one\ntwo=2', B: 'own', PATH: '/usr/bin:/bin:/mine' })
  })

  test('is ended, with what it started, if it hangs', async () => {
    const { sandbox, own } = setUp('sleep 60 & echo $$ $! > ~/pids; wait')
    await expect(withLoginShell(own, 2000)).rejects.toThrow('did not start within 2 seconds')
    const pids = readFileSync(sandbox.path('home/pids'), 'utf8').split(' ').map(Number)
    await vi.waitFor(() => expect(pids.map(isRunning)).toEqual([false, false]), 5000)
  })

  test.each(['missing', 'refuses'])('gives way to the usual one if it is %s', async (name) => {
    const { sandbox, own } = setUp('export A=1', { 'home/.zprofile': 'export A=1', refuses: '#!/bin/sh\nexit 1\n' })
    chmodSync(sandbox.path('refuses'), 0o755)
    expect(await withLoginShell({ ...own, SHELL: sandbox.path(name) })).toMatchObject({ A: '1' })
  })
})
