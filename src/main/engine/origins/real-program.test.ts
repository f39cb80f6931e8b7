// Both ways against the real `skills` command. To run it, install `skills@1.7.4`, and set FOREWORD_SKILLS_COMMAND to a
// Node 22 and its script, as in `/opt/node22/bin/node,/opt/node_modules/.bin/skills`. Its sources are all on loopback.
import { execFile } from 'node:child_process'
import { lstatSync, readdirSync, readlinkSync } from 'node:fs'
import { promisify, stripVTControlCharacters } from 'node:util'
import { expect, test } from 'vitest'
import { PERSONAL } from '../../../shared/projects'
import { PDF, withSource } from './origins.test-helper'

const [node, script] = process.env.FOREWORD_SKILLS_COMMAND?.split(',') ?? []
const real = test.skipIf(!script)

async function skills({ sandbox, at }, ...args) {
  const env = { ...sandbox.env, DISABLE_TELEMETRY: '1', DO_NOT_TRACK: '1' }
  const { stdout } = await promisify(execFile)(node, [script, ...args], { cwd: at('p'), env })
  return stripVTControlCharacters(stdout)
}

function filesIn(world, name) {
  const stat = lstatSync(world.at(name))
  if (stat.isDirectory()) return readdirSync(world.at(name)).flatMap((each) => filesIn(world, `${name}/${each}`))
  return [[name, stat.isSymbolicLink() ? { link: readlinkSync(world.at(name)) } : world.read(name)]]
}

real('it writes what is recorded', { timeout: 60_000 }, async () => {
  const world = await withSource()
  await skills(world, 'add', world.url, '--skill', 'pdf', 'Other Name', '--agent', 'claude-code', 'codex', '--yes')
  await skills(world, 'add', `${world.url}#main`, '--global', '--skill', 'pdf', '--agent', 'codex', '--yes')
  const written = ['p/.agents', 'p/.claude', 'p/skills-lock.json', '.agents'].flatMap((name) => filesIn(world, name))
  const json = JSON.stringify(Object.fromEntries(written), null, 2)
    .replaceAll(world.server.url, () => '$SERVER')
    .replace(/\d{4}-[\d-]+T[\d:.]+Z/g, '2026-01-01T00:00:00.000Z')
  await expect(`${json}\n`).toMatchFileSnapshot('recorded/skills-1.7.4.json')
})

real('it lists, updates and removes what Foreword has installed', { timeout: 60_000 }, async () => {
  const world = await withSource()
  await world.install()
  await world.install(world.url, PERSONAL)
  expect(await skills(world, 'list')).toContain(`Source: ${world.url}`)
  expect(await skills(world, 'update', '--project', '--yes')).toMatch(/up to date/)
  expect(await skills(world, 'update', '--global', '--yes')).toMatch(/up to date/)

  world.publish({ 'skills/pdf/guide.md': 'Second.\n' })
  await world.accept(await world.updates())
  for (const scope of ['--project', '--global'])
    expect(await skills(world, 'update', scope, '--yes')).not.toContain('Updating pdf')

  world.publish({ 'skills/pdf/guide.md': 'Third.\n' })
  for (const scope of ['--project', '--global'])
    expect(await skills(world, 'update', scope, '--yes')).toContain('Updated pdf')
  expect(world.read(`${PDF}/guide.md`)).toBe('Third.\n')
  expect((await world.updates()).skills.map(({ state, isEdited }) => [state, isEdited])).toEqual(
    Array(4).fill(['current', false]),
  )

  await world.act('Rename', PDF, { name: 'paper' })
  expect(await skills(world, 'list')).toMatch(/paper.*\n.*Source: http/)
  await skills(world, 'remove', 'paper', '--yes')
  expect(Object.keys(world.lock().skills)).toEqual(['Other Name'])
})

real('it restores a project from Foreword’s lock of a local folder', { timeout: 60_000 }, async () => {
  const world = await withSource()
  await world.install(world.sandbox.path('server/team/kit'))
  const { computedHash } = world.lock().skills.pdf
  world.edit({ '.agents': null, '.claude': null }, 'p')
  await skills(world, 'experimental_install', '--yes')
  expect(world.has(`${PDF}/guide.md`)).toBe(true)
  expect(world.lock().skills.pdf).toMatchObject({ computedHash, sourceType: 'local' })
  await world.call('app.refresh').then(world.indexed)
  expect((await world.updates()).skills).toMatchObject([{ state: 'current' }, { state: 'current' }])
})
