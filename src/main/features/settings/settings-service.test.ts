import { expect, test } from 'vitest'
import { settingsStore } from '../../platform/settings-store'
import { sandboxWith } from '../../sandbox.test-helper'
import { SettingsService } from './settings-service'

test('the library is a folder that is kept until another, or none, is chosen', async () => {
  const sandbox = sandboxWith({ 'home/lib/security.md': 'Text.\n' })
  const store = settingsStore(sandbox.path('data'), () => {})
  const host = { home: sandbox.home, env: {}, platform: process.platform }
  const settings = new SettingsService(store, host, { changed() {}, tell() {} })
  const library = sandbox.path('home/lib')
  for (const wrong of ['lib', sandbox.path('home/lib/security.md')])
    expect(() => settings.update({ library: wrong })).toThrow('not the full path of a folder')
  await settings.update({ library })
  expect(await settings.update({ agents: ['codex'] })).toMatchObject({ library })
  expect((await store.read()).library).toBe(library)
  await settings.update({ library: null })
  expect((await store.read()).library).toBeUndefined()
})

test('a stored override has its paths read, and the real environment is left as it is', async () => {
  const variables = { CODEX_HOME: '~/work', COPILOT_SKILLS_DIRS: '~/a, "~/b c"', CLINE_DIR: 'near', USER: '~' }
  const sandbox = sandboxWith({ 'data/settings.json': JSON.stringify({ format: 1, variables }) })
  const store = settingsStore(sandbox.path('data'), () => {})
  const host = { home: sandbox.home, env: { CLAUDE_CONFIG_DIR: '~/raw' }, platform: process.platform }
  expect((await new SettingsService(store, host, { changed() {}, tell() {} }).host()).env).toEqual({
    CODEX_HOME: sandbox.path('home/work'),
    COPILOT_SKILLS_DIRS: `${sandbox.path('home/a')},${sandbox.path('home/b c')}`,
    CLINE_DIR: 'near',
    USER: '~',
    CLAUDE_CONFIG_DIR: '~/raw',
  })
})
