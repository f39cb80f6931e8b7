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

test('a refresh takes what another process has stored, and tells only of a change', async () => {
  const sandbox = sandboxWith({ 'data/settings.json': JSON.stringify({ format: 1, agents: ['codex'] }) })
  const host = { home: sandbox.home, env: {}, platform: process.platform }
  const told = []
  const open = (changed) =>
    new SettingsService(
      settingsStore(sandbox.path('data'), () => {}),
      host,
      { changed, tell() {} },
    )
  const settings = open(({ agents }) => told.push(agents))
  await settings.get()
  await settings.refresh()
  await open(() => {}).update({ agents: ['luxe'] })
  await settings.refresh()
  expect(told).toEqual([['luxe']])
})

test('a refresh keeps settings that could not be stored', async () => {
  const sandbox = sandboxWith({ 'data/settings.json': '{ "format": 99 }' })
  const host = { home: sandbox.home, env: {}, platform: process.platform }
  const settings = new SettingsService(
    settingsStore(sandbox.path('data'), () => {}),
    host,
    { changed() {}, tell() {} },
  )
  await settings.update({ agents: ['luxe'] })
  await settings.refresh()
  expect((await settings.get()).agents).toEqual(['luxe'])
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
