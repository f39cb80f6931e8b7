import { expect, test } from 'vitest'
import { afterRemedy } from '../../changes/remedy.test-helper'
import { previewOf } from '../../preview/preview.test-helper'
import { pi } from '.'

const HOME = '/home/.pi/agent'
const SETTINGS = `${HOME}/settings.json`
const PROJECT = '/home/shop/.pi/settings.json'
const SKILL = '---\ndescription: Does it\n---\n'
const KIT = {
  [`${HOME}/kit/skills/a/SKILL.md`]: SKILL,
  [`${HOME}/kit/skills/b/SKILL.md`]: SKILL,
  [`${HOME}/kit/extensions/tool.ts`]: '',
}
const listing = (...packages) => JSON.stringify({ packages })
const active = (tree) =>
  previewOf(pi, tree)
    .context.filter(({ state }) => state === 'offered' || state === 'runs')
    .map(({ name }) => name)
const switched = (tree, isOn) => afterRemedy(pi, tree, (run) => pi.remedies.switchPlugin(run, pi.plugins(run)[0], isOn))

test.each([
  [42, {}, 'no source'],
  [{ skills: [] }, {}, 'no source'],
  ['npm:../out', {}, 'no source'],
  ['./gone', {}, 'is not there'],
  ['https://me:SECRET@example.com/team/gone.git', {}, 'is not there'],
  ['npm:x', { [`${HOME}/npm/node_modules/x/package.json`]: '{ "key": SECRET }' }, 'does not parse'],
  ['npm:x@^2', { [`${HOME}/npm/node_modules/x/package.json`]: '{ "version": "1.0.0" }' }, 'does not fit'],
])('the entry %j fails by name, and the others load', (entry, files, why) => {
  const preview = previewOf(pi, { ...KIT, ...files, [SETTINGS]: listing(entry, './kit') })
  expect(preview.plugins).toMatchObject([
    { state: 'failed', reason: expect.stringContaining(why) },
    { state: 'loaded' },
  ])
  expect(preview.skills.map(({ name, plugin }) => `${plugin} ${name}`)).toEqual(['kit a', 'kit b'])
  expect(JSON.stringify(preview)).not.toContain('SECRET')
})

test('settings that do not parse are thrown away whole, and the other file stands', () => {
  const tree = { ...KIT, [SETTINGS]: listing('./kit'), [PROJECT]: '{ "packages": [], }' }
  expect(previewOf(pi, tree).source(PROJECT).problem).toBe('invalid')
  expect(active(tree)).toEqual(['a', 'b', 'tool'])
})

test.each([
  './kit',
  { source: './kit' },
  { source: './kit', skills: ['a'] },
  { source: './kit', skills: ['!*', '+skills/b'], themes: [] },
  { source: './kit', extensions: [] },
])('the package %j is turned off, and comes back as it was', (entry) => {
  const tree = { ...KIT, [SETTINGS]: listing(entry) }
  const off = switched(tree, false)
  expect(active(tree)).not.toEqual([])
  expect(active(off)).toEqual([])
  expect(previewOf(pi, off).plugins).toMatchObject([{ state: 'disabled' }])
  expect(JSON.parse(switched(off, true)[SETTINGS])).toEqual({ packages: [entry] })
})

test('a package that a project filters is turned off in the project', () => {
  const filter = { source: `${HOME}/kit`, autoload: false, skills: ['+skills/a'] }
  const off = switched({ ...KIT, [SETTINGS]: listing('./kit'), [PROJECT]: listing(filter) }, false)
  expect(previewOf(pi, off).plugins).toMatchObject([{ state: 'disabled', decidedIn: PROJECT }])
  expect(JSON.parse(switched(off, true)[PROJECT])).toEqual({ packages: [filter] })
})

test.each([
  ['./kit', '{}'],
  [{ source: './kit' }, '{ "pi": {} }'],
])('a skill of the package %j is turned off and on again', (entry, manifest) => {
  const tree = { ...KIT, [`${HOME}/kit/package.json`]: manifest, [SETTINGS]: listing(entry) }
  const off = afterRemedy(pi, tree, (run) => pi.remedies.turnOffSkill(run, pi.skills(run).found[0]))
  expect(active(off)).toEqual(['b', 'tool'])
  const on = afterRemedy(pi, off, (run) => pi.remedies.turnOnSkill(run, pi.skills(run).found[0]))
  expect(JSON.parse(on[SETTINGS])).toEqual({ packages: [entry] })
})

test('extensions and servers are named, need trust in a project, and show nothing else', () => {
  const server = { url: 'https://SECRET', env: { KEY: 'SECRET' } }
  const preview = previewOf(pi, {
    [SETTINGS]: '{ "defaultProjectTrust": "never" }',
    [`${HOME}/extensions/mine/index.js`]: 'SECRET',
    [`${HOME}/mcp.json`]: JSON.stringify({ mcpServers: { on: server, off: { ...server, enabled: false } } }),
    '/home/shop/.pi/extensions/theirs.ts': '',
    '/home/shop/.pi/mcp.json': JSON.stringify({ mcpServers: { team: server } }),
  })
  expect(preview.context.map(({ kind, name, state }) => `${kind} ${name} ${state}`)).toEqual([
    'code theirs untrusted',
    'code mine runs',
    'mcp-server team untrusted',
    'mcp-server on runs',
    'mcp-server off disabled',
  ])
  expect(JSON.stringify(preview)).not.toContain('SECRET')
})
