import { expect, test } from 'vitest'
import { ABSENT } from '../../core'
import { sandboxWith } from '../sandbox.test-helper'
import { Permission } from './permission'

test('a `~` that no shell has replaced never makes a folder', async () => {
  const sandbox = sandboxWith({ 'home/p/AGENTS.md': 'Text.', 'home/old/~/work/AGENTS.md': 'Text.' })
  const host = { home: sandbox.home, env: { CODEX_HOME: '~/work' }, platform: process.platform }
  const permission = new Permission(
    sandbox.path('data'),
    () => host,
    () => {},
  )
  const making = (at) =>
    permission.check([{ path: sandbox.path(at), before: ABSENT, after: { kind: 'file', bytes: Buffer.from('x') } }])
  await expect(making('home/p/~/work/AGENTS.md')).rejects.toThrow('CODEX_HOME is set to ~/work')
  await expect(making('home/old/~/work/AGENTS.override.md')).resolves.toEqual([])
})
