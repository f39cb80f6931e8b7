import { expect, test } from 'vitest'
import { previewOf } from '../../preview/preview.test-helper'
import { afterRemedy } from '../../changes/remedy.test-helper'
import { codex } from '.'

const USER = '/home/.codex/config.toml'
const PROJECT = '/home/shop/.codex/config.toml'
const CACHE = '/home/.codex/plugins/cache/market'
const TRUST = '[projects."/home/shop"]\ntrust_level = "trusted"\n'
const plugin = (name, { version = 'local', manifest = JSON.stringify({ name }) } = {}) => ({
  [`${CACHE}/${name}/${version}/.codex-plugin/plugin.json`]: manifest,
  [`${CACHE}/${name}/${version}/skills/lint/SKILL.md`]: `---\ndescription: ${version}\n---\n`,
})
const tables = (...names) => names.map((name) => `[plugins."${name}@market"]\n`).join('')
const names = ({ skills }) => skills.map(({ name }) => name)
const switched = (tree, isOn) =>
  afterRemedy(codex, tree, (run) => codex.remedies.switchPlugin(run, codex.plugins(run)[0], isOn))

test.each([
  ['a manifest that does not parse', { ...plugin('bad', { manifest: '{ "key": SECRET }' }) }, '', 'does not parse'],
  ['a manifest that is a list', plugin('bad', { manifest: '[]' }), '', 'not an object'],
  ['no manifest', { [`${CACHE}/bad/1.0.0/plugin.json`]: '{}' }, '', '`$schema`'],
  ['no folder', {}, '', 'not installed'],
  ['a record of the wrong type', plugin('bad'), 'enabled = "yes"\n', 'true or false'],
])('a plugin with %s fails by name, and the others load', (_, files, record, why) => {
  const preview = previewOf(codex, { ...plugin('good'), ...files, [USER]: tables('good', 'bad') + record })
  expect(preview.plugins).toMatchObject([
    { id: 'bad@market', state: 'failed', reason: expect.stringContaining(why) },
    { id: 'good@market', state: 'loaded' },
  ])
  expect(names(preview)).toEqual(['good:lint'])
  expect(JSON.stringify(preview)).not.toContain('SECRET')
})

test.each(['bare', '..@..', 'a/b@market'])('the key %s names no plugin', (key) => {
  const { plugins } = previewOf(codex, { [USER]: `[plugins."${key}"]` })
  expect(plugins).toMatchObject([{ state: 'failed', reason: expect.stringContaining('NAME@MARKET') }])
})

test('a broken marketplace changes nothing, because Codex does not consult it', () => {
  const preview = previewOf(codex, {
    ...plugin('a'),
    '/home/market/.agents/plugins/marketplace.json': '{',
    [USER]: `${tables('a')}[marketplaces.market]\nsource_type = "local"\nsource = "/home/market"\n`,
  })
  expect(names(preview)).toEqual(['a:lint'])
})

test('a config that does not parse is named, and its plugins are not called loaded', () => {
  const preview = previewOf(codex, { ...plugin('a'), [USER]: `${tables('a')}token = SECRET` })
  expect(preview.source(USER)).toMatchObject({ problem: 'invalid', reason: expect.stringContaining('refuses') })
  expect(names(preview)).toEqual([])
  expect(JSON.stringify(preview)).not.toContain('SECRET')
})

test.each([
  [['1.9.0', '1.10.0'], '1.10.0'],
  [['1.0.0-rc.1', '1.0.0'], '1.0.0'],
  [['v10', 'v9'], 'v9'],
  [['local', 'zz'], 'local'],
])('of the versions %j, %s is taken', (versions, taken) => {
  const files = Object.assign({}, ...versions.map((version) => plugin('a', { version })))
  expect(previewOf(codex, { ...files, [USER]: tables('a') }).skills).toMatchObject([{ description: taken }])
})

test('a project’s table counts only with trust, and the skills say why they are missing', () => {
  const tree = { ...plugin('a'), [PROJECT]: tables('a') }
  expect(previewOf(codex, tree).otherSkills).toMatchObject([{ name: 'a:lint', plugin: 'a', state: 'untrusted' }])
  expect(names(previewOf(codex, { ...tree, [USER]: TRUST }))).toEqual(['a:lint'])
})

test.each([
  [USER, { [USER]: `# mine\n${tables('a')}` }],
  [PROJECT, { [USER]: TRUST + tables('a'), [PROJECT]: `# mine\n${tables('a')}enabled = true\n` }],
])('a plugin is turned off and on again in %s', (file, configs) => {
  const off = switched({ ...plugin('a'), ...configs }, false)
  expect(off[file]).toBe(`# mine\n${tables('a')}enabled = false\n`)
  expect(previewOf(codex, off).plugins).toMatchObject([{ state: 'disabled', decidedIn: file }])
  expect(names(previewOf(codex, switched(off, true)))).toEqual(['a:lint'])
})

test('a plugin that is only in the cache can be turned on, but not while all plugins are off', () => {
  expect(names(previewOf(codex, switched(plugin('a'), true)))).toEqual(['a:lint'])
  const blocked = { ...plugin('a'), [USER]: 'features.plugins = false\n' }
  expect(switched(blocked, true)).toEqual(blocked)
})

test('a plugin’s skill is turned off by its full name, and on again', () => {
  const tree = { ...plugin('a'), [USER]: tables('a') }
  const off = afterRemedy(codex, tree, (run) => codex.remedies.turnOffSkill(run, codex.skills(run).found[0]))
  expect(off[USER]).toContain('name = "a:lint"')
  expect(names(previewOf(codex, off))).toEqual([])
  const on = afterRemedy(codex, off, (run) => codex.remedies.turnOnSkill(run, codex.skills(run).found[0]))
  expect(names(previewOf(codex, on))).toEqual(['a:lint'])
})

test.each([
  ['', 5440],
  ['model = "gpt-6.1-sol"', 10_000],
  ['model_context_window = 100049', 2000],
  ['model_context_window = 2000000', 17_440],
  ['skills.max_context_tokens = 50000', 10_000],
])('with the config %j the budget is %i', (config, max) => {
  expect(previewOf(codex, { [USER]: config }).skillListing.budget.max).toBe(max)
})
