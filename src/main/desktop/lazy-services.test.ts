import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { readFirstScreen } from './first-screen'
import { LazyServices } from './lazy-services'

const startServices = vi.fn()
const replies = {}

let folder
const write = (name, text) => {
  mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
  writeFileSync(path.join(folder, name), text)
}
const valueOf = async (services, name) => JSON.parse(await services.call(name, null)).value

/** A run of the app that shows the Dashboard, and is closed. */
async function runOnce() {
  const services = new LazyServices({}, startServices)
  await services.call('projects.dashboard', null)
  await services.stop()
  startServices.mockClear()
}

beforeEach(() => {
  folder = mkdtempSync(path.join(tmpdir(), 'foreword'))
  vi.stubEnv('FOREWORD_DATA_DIR', folder)
  write('projects.json', '{}')
  replies['app.start'] = { notices: [], folder: '/code/shop', settings: { agents: ['codex'] } }
  replies['projects.dashboard'] = { projects: [{ path: '/code/shop' }], pending: 0, findingGroups: 4 }
  startServices.mockReset().mockResolvedValue({
    call: async (name) => ({ ok: true, value: replies[name] }),
    stop: async () => undefined,
  })
})

afterEach(() => {
  vi.unstubAllEnvs()
  rmSync(folder, { recursive: true })
})

test('the next start draws the Dashboard without the services, as still to be refreshed', async () => {
  await runOnce()
  const services = new LazyServices({}, startServices, await readFirstScreen())
  expect(await valueOf(services, 'app.start')).toEqual({ notices: [], settings: { agents: ['codex'] } })
  expect(await valueOf(services, 'drafts.list')).toEqual([])
  expect(await valueOf(services, 'projects.dashboard')).toMatchObject({ pending: 2, findingGroups: 0 })
  expect(startServices).not.toHaveBeenCalled()

  await services.call('activity.status', {})
  expect(await valueOf(services, 'projects.dashboard')).toMatchObject({ pending: 0, findingGroups: 4 })
})

test('a folder that is dropped during the start is not lost', async () => {
  await runOnce()
  const door = {}
  const services = new LazyServices(door, startServices, await readFirstScreen())
  door.folder = '/code/shop'
  expect(await valueOf(services, 'app.start')).toMatchObject({ folder: '/code/shop' })
})

test.each(['settings.json', 'projects.json', 'index.json', 'drafts/one.json'])(
  'it is not used once %s has been written',
  async (name) => {
    await runOnce()
    expect(await readFirstScreen()).toBeDefined()
    write(name, '{ "format": 1 }')
    expect(await readFirstScreen()).toBeUndefined()
  },
)

test.each([
  ['unsaved text', () => write('drafts/one.json', '{}')],
  ['a notice', () => replies['app.start'].notices.push({ text: 'settings.json cannot be written.' })],
])('none is kept after a run with %s', async (_, arrange) => {
  await runOnce()
  arrange()
  await runOnce()
  expect(existsSync(path.join(folder, 'first-screen.json'))).toBe(false)
})

test.each(['{ "format": 1, "restsOn', 'null', '{ "format": 2 }'])('%s is passed over', async (text) => {
  write('first-screen.json', text)
  expect(await readFirstScreen()).toBeUndefined()
})

test('so is damage inside a reply', async () => {
  await runOnce()
  write('first-screen.json', readFileSync(path.join(folder, 'first-screen.json'), 'utf8').replace(':true', ':tru'))
  expect(await readFirstScreen()).toBeUndefined()
})
