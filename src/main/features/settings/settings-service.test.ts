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
