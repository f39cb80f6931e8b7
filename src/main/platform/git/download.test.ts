import { randomBytes } from 'node:crypto'
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { serveGit } from '../../../../e2e/git-server.mjs'
import { parseGitSource } from '../../../core'
import { Cancelled, NO_CALLER } from '../caller'
import { LIMITS, withDownload } from './download'
import { repositoryWith } from './repository.test-helper'

async function served(files = { 'a.md': 'A.\n' }) {
  const { sandbox, git } = repositoryWith(files)
  const server = await serveGit(sandbox.home)
  onTestFinished(server.close)
  const cache = sandbox.path('cache')
  function fetch({ url = `${server.url}/shop.git`, env, caller = NO_CALLER, ref, ...limits } = {}) {
    const options = { cache, env: { ...sandbox.env, ...env }, caller, limits: { ...LIMITS, ...limits } }
    return withDownload(parseGitSource(url), options, (download) => download.fetch(ref))
  }
  function program(name, body) {
    sandbox.write({ [name]: `#!/bin/sh\n${body}\n` })
    chmodSync(sandbox.path(name), 0o755)
    return sandbox.path(name)
  }
  return { sandbox, git, server, fetch, program, left: () => readdirSync(cache) }
}

test.each([
  ['refuse', 'returned error: 403'],
  ['hang', 'It has not answered for 2 seconds.'],
  ['die', 'The connection broke off midway.'],
])('a server that will %s gives a plain error, and leaves nothing behind', async (mood, words) => {
  const { server, fetch, git, left } = await served()
  server.mood = mood
  await expect(fetch(mood === 'hang' ? { silentSeconds: 2 } : {})).rejects.toThrow(words)
  await vi.waitFor(() => expect(server.connections()).toBe(0))
  expect(left()).toEqual([])
  server.mood = undefined
  expect(await fetch()).toBe(git('rev-parse', 'HEAD'))
})

test('a download tells of its progress, and stops at its limits', async () => {
  const { fetch, left } = await served({ large: { base64: randomBytes(2 ** 21).toString('base64') } })
  const told = []
  await fetch({ caller: { ...NO_CALLER, progress: (each) => told.push(each) } })
  expect(told.at(-1)).toMatchObject({ done: 3, total: 3 })
  await expect(fetch({ mebibytes: 1 })).rejects.toThrow('It is larger than 1 MiB.')
  await expect(fetch({ ref: 'gone' })).rejects.toThrow('It has no such branch')
  expect(left()).toEqual([])
})

test('a server that is down is said to be', async () => {
  const { server, fetch } = await served()
  server.close()
  await expect(fetch()).rejects.toThrow('The server cannot be reached.')
})

const onPosix = test.skipIf(process.platform === 'win32')

onPosix('nobody is asked for a password, and a credential helper is', async () => {
  const { sandbox, server, fetch, git, program } = await served()
  server.login = 'me:secret'
  const ask = program('ask', 'touch $ROOT/asked')
  git('config', '--global', 'core.askPass', ask)
  await expect(fetch({ env: { GIT_ASKPASS: ask, SSH_ASKPASS: ask } })).rejects.toThrow('Foreword asks for no password')
  expect(existsSync(sandbox.path('asked'))).toBe(false)
  git('config', '--global', 'credential.helper', program('helper', 'echo username=me; echo password=secret'))
  expect(await fetch()).toBe(git('rev-parse', 'HEAD'))
})

onPosix('the user’s own ssh command runs, with their agent and without a terminal', async () => {
  const { sandbox, fetch, git, program } = await served()
  const checks = '[ "$SSH_AUTH_SOCK $SSH_ASKPASS_REQUIRE" = "mine never" ] && ! (: </dev/tty) 2>/dev/null || exit 1'
  git('config', '--global', 'core.sshCommand', program('ssh', `${checks}\nfor last; do :; done\nexec sh -c "$last"`))
  for (const url of [`git@127.0.0.1:${sandbox.home}/shop`, `ssh://git@127.0.0.1${sandbox.home}/shop`])
    expect(await fetch({ url, env: { SSH_AUTH_SOCK: 'mine' } })).toBe(git('rev-parse', 'HEAD'))
  program('ssh', 'echo Host key verification failed. >&2; exit 255')
  await expect(fetch({ url: 'git@127.0.0.1:shop' })).rejects.toThrow('Connect once with `ssh`')
})

onPosix('Cancel ends all that git has started', async () => {
  const { sandbox, fetch, program, left } = await served()
  const beats = sandbox.path('beats')
  const ssh = program('ssh', '(trap "" TERM HUP; for _ in $(seq 400); do echo >> $ROOT/beats; sleep 0.02; done) & wait')
  const controller = new AbortController()
  const caller = { ...NO_CALLER, signal: controller.signal }
  const fetching = fetch({ url: 'git@127.0.0.1:shop', env: { GIT_SSH_COMMAND: ssh }, caller })
  await vi.waitFor(() => readFileSync(beats), { timeout: 10_000 })
  controller.abort(new Cancelled())
  await expect(fetching).rejects.toThrow('Cancelled.')
  const last = readFileSync(beats, 'utf8')
  await new Promise((resolve) => setTimeout(resolve, 200))
  expect([readFileSync(beats, 'utf8'), left()]).toEqual([last, []])
})
