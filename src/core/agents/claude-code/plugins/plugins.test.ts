import { describe, expect, test } from 'vitest'
import { Run } from '../../../agent-kit/run'
import { withSetting } from '../../../changes/setting-edit'
import { Explainer } from '../../../preview/explainer'
import { placeIn, previewOf, repository } from '../../../preview/preview.test-helper'
import { whyFile } from '../../../preview/why'
import { claudeCode } from '..'
import {
  catalogueOf,
  folderOf,
  installed,
  KNOWN,
  manifestOf,
  RECORDS,
  SETTINGS,
  skillOf,
  written,
} from './plugins.test-helper'

const SHARED = '/home/shop/.claude/settings.json'
const LOCAL = '/home/shop/.claude/settings.local.json'
const TRUSTED = { '/home/.claude.json': { projects: { '/home/shop': { hasTrustDialogAccepted: true } } } }

const preview = (tree, options) => previewOf(claudeCode, written(tree), options)
const names = ({ skills }) => skills.map(({ name }) => name)
const why = (tree, path) => whyFile(new Explainer(placeIn(written(tree)), [claudeCode]), path)[0]
const catalogue = (...plugins) => ({ name: 'm', owner: { name: 'Ann' }, plugins })

describe('a fault is named, and the other plugins load', () => {
  const [manifest, market] = [manifestOf('bad@m'), catalogueOf('m')]
  const set = (path, value) => (tree) => (tree[path] = value)
  const record = (value) => (tree) => (tree[RECORDS].plugins['bad@m'] = value)

  test.each([
    ['a manifest that is cut off', set(manifest, '{ "name": '), 'plugin.json` is not valid: it does not parse'],
    ['a manifest that is a list', set(manifest, []), 'not a JSON object'],
    ['a manifest with no name', set(manifest, {}), 'no `name`'],
    ['a name with a space', set(manifest, { name: 'a b' }), 'holds a space'],
    ['a number for a version', set(manifest, { name: 'bad', version: 1 }), '`version` is not text'],
    ['a path without ./', set(manifest, { name: 'bad', skills: 'more' }), 'does not start with `./`'],
    ['a number for a path', set(manifest, { name: 'bad', commands: [1] }), '`commands` is not a path'],
    ['a folder of sub-agents', set(manifest, { name: 'bad', agents: './agents' }), 'not a folder'],
    ['a missing dependency', set(manifest, { name: 'bad', dependencies: ['base'] }), 'depends on `base@m`'],
    ['a catalogue that is cut off', set(market, '{'), 'marketplace.json`, cannot be used: it does not parse'],
    ['no catalogue', (tree) => delete tree[market], 'there is no such file'],
    ['a catalogue with no owner', (tree) => delete tree[market].owner, 'no `owner`'],
    ['a catalogue with no list', (tree) => (tree[market].plugins = {}), 'no list of `plugins`'],
    ['a catalogue without the entry', set(market, catalogue(null, 7)), 'no entry named `bad`'],
    ['an entry with a bad source', set(market, catalogue({ name: 'bad', source: '../x' })), '`source` must start'],
    [
      'paths in both the entry and a manifest',
      set(market, catalogue({ name: 'bad', source: './bad', strict: false, skills: './skills' })),
      '`strict: false`',
    ],
    ['a marketplace that is not registered', (tree) => delete tree[KNOWN].m, 'is not registered'],
    ['a marketplace that is null', (tree) => (tree[KNOWN].m = null), 'needs `source`'],
    ['a marketplace with no date', (tree) => delete tree[KNOWN].m.lastUpdated, '`lastUpdated`'],
    ['records that are not a list', record('x'), 'no usable record'],
    ['a record with an unknown scope', record([{ scope: 'USER', installPath: folderOf('bad@m') }]), 'no usable record'],
    ['records with no path', record([null, { scope: 'user', installPath: 5 }]), 'no usable record'],
    [
      'another project’s record',
      record([{ scope: 'project', projectPath: '/home/blog', installPath: folderOf('bad@m') }]),
      'only for another project',
    ],
  ])('%s', (_, spoil, cause) => {
    const tree = installed('bad@m', 'good@n')
    spoil(tree)
    const result = preview(tree)
    expect(result.plugins).toMatchObject([
      { id: 'bad@m', state: 'failed', reason: expect.stringContaining(cause), decidedIn: SETTINGS },
      { id: 'good@n', state: 'loaded' },
    ])
    expect(names(result)).toEqual(['good:go'])
    expect(why(tree, skillOf('bad@m'))).toMatchObject({ fate: 'not-read', reason: expect.stringContaining(cause) })
  })

  test('a record whose folder is gone', () => {
    const tree = installed('bad@m', 'good@m')
    tree[RECORDS].plugins['bad@m'][0].installPath = '/gone'
    expect(preview(tree).plugins).toMatchObject([{ reason: 'There is no folder `/gone`.' }, { state: 'loaded' }])
  })

  test.each([KNOWN, RECORDS])('%s, when it does not parse, leaves the user’s own skills', (path) => {
    const result = preview({ ...installed('p@m'), [path]: '{ nope', '/home/.claude/skills/own/SKILL.md': 'Mine.' })
    expect(result.source(path)).toMatchObject({ problem: 'invalid', role: 'settings' })
    expect(result.plugins).toMatchObject([{ state: 'failed' }])
    expect(names(result)).toEqual(['own'])
  })
})

test('one wrongly typed value voids its settings file, and no other', () => {
  const tree = { ...installed('p@m'), [SHARED]: { enabledPlugins: { 'p@m': false, 'q@m': 'yes' } } }
  const result = preview(tree)
  expect(names(result)).toEqual(['p:go'])
  expect(result.source(SHARED)).toMatchObject({ problem: 'invalid', reason: expect.stringContaining('`q@m`') })
})

test('a plugin’s skill is explained as that skill, or by the setting that turns its plugin off', () => {
  const tree = installed('p@m')
  expect(why(tree, skillOf('p@m'))).toMatchObject({ fate: 'listed', reason: expect.stringContaining('`p:go`') })
  tree[LOCAL] = { enabledPlugins: { 'p@m': false } }
  expect(why(tree, skillOf('p@m')).reason).toMatch(/`p@m`.*settings\.local\.json` sets it to `false`/)
})

test('a marketplace that only the project declares needs trust, and then a second session', () => {
  const source = { source: 'directory', path: './market' }
  const tree = {
    [SHARED]: { enabledPlugins: { 'p@m': true }, extraKnownMarketplaces: { m: { source } } },
    '/home/shop/market/.claude-plugin/marketplace.json': catalogue({ name: 'p', source: './p' }),
    '/home/shop/market/p/skills/go/SKILL.md': '---\ndescription: Go on.\n---\n',
  }
  expect(preview(tree).otherSkills).toMatchObject([{ name: 'p:go', state: 'untrusted' }])
  expect(preview({ ...tree, ...TRUSTED }).plugins[0].reason).toContain('The next session registers it')
  const known = { m: { source, installLocation: '/home/shop/market', lastUpdated: '2026-01-01' } }
  expect(names(preview({ ...tree, [KNOWN]: known }))).toEqual(['p:go'])
})

test('a plugin in a project’s skills folder needs trust, and gives way to a marketplace’s', () => {
  const tree = {
    '/home/shop/.claude/skills/x/.claude-plugin/plugin.json': { name: 'p' },
    '/home/shop/.claude/skills/x/skills/near/SKILL.md': '---\ndescription: Near.\n---\n',
  }
  const stateIn = (more) => preview({ ...tree, ...more }).plugins.find(({ id }) => id === 'p@skills-dir').state
  expect([{}, TRUSTED, { ...TRUSTED, ...installed('p@m') }].map(stateIn)).toEqual(['untrusted', 'loaded', 'shadowed'])
})

test('paths and links that leave a plugin are not followed', () => {
  const result = preview({
    ...installed('p@m'),
    [manifestOf('p@m')]: { name: 'p', skills: './../../../../../../away' },
    [`${folderOf('p@m')}/skills/linked`]: { link: '/home/away/far' },
    '/home/away/far/SKILL.md': '---\ndescription: Far.\n---\n',
  })
  expect(names(result)).toEqual(['p:go'])
})

test('only the user’s own settings move the folder of plugins that counts as personal', () => {
  const folderWith = (file) => {
    const place = placeIn(written({ [file]: { env: { CLAUDE_CODE_PLUGIN_CACHE_DIR: '/srv' } } }))
    return claudeCode.personal(new Run(place, claudeCode.name)).find(({ kind }) => kind === 'plugins').path
  }
  expect([SETTINGS, SHARED].map(folderWith)).toEqual(['/srv', '/home/.claude/plugins'])
})

describe('switching a plugin', () => {
  function switched(tree, isOn) {
    const run = new Run(placeIn(written(tree)), claudeCode.name)
    const edit = claudeCode.remedies.switchPlugin(run, preview(tree).plugins[0], isOn)
    return edit && { ...tree, [edit.path]: withSetting(written(tree)[edit.path] ?? '{}', edit) }
  }

  test.each([
    [SETTINGS, SETTINGS],
    [SHARED, LOCAL],
    [LOCAL, LOCAL],
  ])('that %s turns on edits %s, off and on again', (decider, edited) => {
    const { [SETTINGS]: settings, ...rest } = installed('p@m')
    const tree = { ...rest, ...repository('/home/shop'), [decider]: settings }
    const off = switched(tree, false)
    expect(preview(off)).toMatchObject({ skills: [], plugins: [{ state: 'disabled', decidedIn: edited }] })
    expect(names(preview(switched(off, true)))).toEqual(['p:go'])
  })

  test('is not offered where it would do nothing', () => {
    const { [SETTINGS]: settings, ...rest } = installed('p@m')
    expect(switched({ ...rest, '/etc/claude-code/managed-settings.json': settings }, false)).toBeUndefined()
    expect(switched({ ...installed('p@m'), [manifestOf('p@m')]: {} }, true)).toBeUndefined()
  })
})
