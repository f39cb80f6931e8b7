import { describe, expect, test } from 'vitest'
import { statesOf, withPluginSwitched } from '../../preview/extras.test-helper'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { copilotCli } from '.'

const json = JSON.stringify
const CONFIG = '/home/.copilot/config.json'
const OWN = '/home/.copilot/settings.json'
const PROJECT = '/home/shop/.github/copilot/settings.json'
const CATALOG = '/market/.claude-plugin/marketplace.json'
const FRONT = '---\ndescription: D\n---\n'
const preview = (tree, options) => previewOf(copilotCli, { ...repository('/home/shop'), ...tree }, options)
const record = (name, more) => ({ name, marketplace: 'm', enabled: true, cache_path: `/p/${name}`, ...more })
const skillOf = (name) => ({ [`/p/${name}/skills/${name}/SKILL.md`]: FRONT })
const installed = (records, more) => ({
  ...skillOf('a'),
  ...skillOf('b'),
  [CONFIG]: json({ installedPlugins: records, ...more }),
})
const offered = (tree, options) => preview(tree, options).skills.map(({ name }) => name)

describe('plugins', () => {
  test.each([
    [7, 'installedPlugins[0]', '`name`'],
    [record('a', { cache_path: 7 }), 'a@m', '`cache_path`'],
    [record('gone'), 'gone@m', 'not there'],
  ])('the record %j is named, and the rest still loads', (bad, id, words) => {
    const tree = installed([bad, record('b')])
    expect(preview(tree).plugins[0]).toMatchObject({ id, state: 'failed', reason: expect.stringContaining(words) })
    expect(offered(tree)).toEqual(['b'])
  })

  test('records that are no list, or do not parse, are named', () => {
    expect(preview(installed({})).plugins).toMatchObject([{ id: 'installedPlugins', state: 'failed' }])
    expect(preview({ [CONFIG]: '{' }).source(CONFIG).problem).toBe('invalid')
  })

  test.each([
    ['{ "plugins": [', 'does not parse'],
    [json({ plugins: 7 }), 'does not list it'],
    [json({ plugins: [null, { name: 'live', source: {} }] }), '`source`'],
    [json({ plugins: [{ name: 'live', source: './gone' }] }), 'not there'],
  ])('the marketplace %s is named, and the rest still loads', (catalog, words) => {
    const tree = {
      ...installed([record('b')]),
      [CATALOG]: catalog,
      [OWN]: json({
        enabledPlugins: { 'b@m': true, 'live@mine': true },
        extraKnownMarketplaces: { mine: { source: { source: 'directory', path: '/market' } } },
      }),
    }
    expect(preview(tree).plugins[1]).toMatchObject({ state: 'failed', reason: expect.stringContaining(words) })
    expect(offered(tree)).toEqual(['b'])
  })

  test('one that is off takes nothing from another in the same folder', () => {
    expect(offered(installed([record('off', { enabled: false, cache_path: '/p/a' }), record('a')]))).toEqual(['a'])
  })

  test('a broken manifest is named, and leaves the defaults', () => {
    const result = preview({ ...installed([record('a')]), '/p/a/plugin.json': '{ "skills": "./other"' })
    expect(result.skills).toMatchObject([{ plugin: 'a', entry: expect.stringContaining('<location>plugin<') }])
    expect(json(result.caveats)).toContain('`/p/a/plugin.json` does not parse')
  })

  test('the project’s switches wait for its top to be trusted', () => {
    const tree = (trustedFolders) => ({
      ...installed([record('a', { enabled: false })], { trustedFolders }),
      [PROJECT]: json({ enabledPlugins: { 'a@m': true } }),
    })
    const cwd = '/home/shop/web'
    expect(offered(tree(['/home']), { cwd })).toEqual(['a'])
    expect(statesOf(preview(tree([cwd]), { cwd }), 'skill')).toEqual(['a untrusted'])
    expect(statesOf(preview(tree(undefined), { cwd }), 'skill')).toEqual(['a untrusted'])
    expect(json(preview(tree(undefined)).caveats)).toContain('assumes Yes')
  })

  test.each([
    ['a direct install', 'a', installed([record('a', { marketplace: '' }), record('b')])],
    ['one of several with no switches yet', 'a@m', installed([record('a'), record('b')])],
    [
      'one that the project turns on',
      'a@m',
      { ...installed([record('a'), record('b')]), [PROJECT]: json({ enabledPlugins: { 'a@m': true } }) },
    ],
  ])('%s is turned off and on again, alone', (_, id, tree) => {
    const off = withPluginSwitched(copilotCli, tree, id, false)
    expect(offered(off)).toEqual(['b'])
    expect(offered(withPluginSwitched(copilotCli, off, id, true))).toEqual(['a', 'b'])
  })
})

test('the built-in skills take their part of the budget before commands', () => {
  const tree = { '/home/shop/.claude/commands/go.md': 'Go.' }
  const needed = preview(tree).skills[0].entry.length + 444 + 325
  const listed = (budget) => preview(tree, { env: { SKILL_CHAR_BUDGET: String(budget) } }).skills[0].listed
  expect([listed(needed), listed(needed - 1)]).toEqual([undefined, 'name-only'])
})

test('a sub-agent that is not listed still hides a later one, and a rejected one says why', () => {
  const result = preview({
    '/home/.copilot/agents/a.md': '---\ndescription: D\ninfer: false\n---\n',
    '/home/.copilot/agents/b.md': '---\ndescription: 42\n---\n',
    '/home/shop/.github/agents/a.md': FRONT,
    '/home/shop/.github/agents/b.md': FRONT,
  })
  expect(statesOf(result, 'sub-agent')).toEqual(['a explicit', 'b rejected', 'a shadowed', 'b offered'])
  expect(result.context.at(-1).entry).toBe('- **b**: D')
})

describe('hooks and MCP servers', () => {
  const hooks = { hooks: { sessionStart: [{ type: 'command', bash: 'echo secret' }] } }
  const servers = (name) => json({ mcpServers: { [name]: { url: 'https://secret.example' } } })
  const tree = {
    ...installed([record('a')]),
    [OWN]: json({ disableAllHooks: true, disabledMcpServers: ['old'] }),
    '/home/.copilot/hooks/a.json': json(hooks),
    '/home/.copilot/mcp-config.json': servers('old'),
    '/home/shop/.github/hooks/b.json': json(hooks),
    '/home/shop/.mcp.json': servers('db'),
    '/home/shop/.github/mcp.json': servers('hidden'),
    '/p/a/hooks.json': '{ secret',
    '/p/a/plugin.json': servers('packed'),
  }

  test('are listed by name alone', () => {
    const result = preview(tree)
    expect(statesOf(result, 'hook')).toEqual(['sessionStart runs', 'sessionStart runs', 'hooks.json rejected'])
    expect(statesOf(result, 'mcp-server')).toEqual(['old disabled', 'db runs', 'packed runs'])
    expect(json(result)).not.toContain('secret')
  })

  test('the project’s need trust', () => {
    const { context } = preview({ ...tree, [CONFIG]: json({ trustedFolders: [] }) })
    expect(context.filter(({ state }) => state === 'untrusted').map(({ name }) => name)).toEqual(['sessionStart', 'db'])
  })

  test('the project’s `disableAllHooks` stops all', () => {
    expect(statesOf(preview({ ...tree, [PROJECT]: json({ disableAllHooks: true }) }), 'hook').join()).not.toContain(
      'runs',
    )
  })
})
