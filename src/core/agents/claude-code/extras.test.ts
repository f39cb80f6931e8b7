import { expect, test } from 'vitest'
import { previewOf } from '../../preview/preview.test-helper'
import { claudeCode } from '.'
import { folderOf, installed, manifestOf, SETTINGS, written } from './plugins/plugins.test-helper'

const SHARED = '/home/shop/.claude/settings.json'
const STATE = '/home/.claude.json'
const MCP = '/home/shop/.mcp.json'
const PLUGIN = folderOf('p@m')

const preview = (tree) => previewOf(claudeCode, written(tree))
const itemsOf = (kind, tree) => preview(tree).context.filter((item) => item.kind === kind)
const statesOf = (kind, tree) => itemsOf(kind, tree).map(({ name, origin, state }) => `${name} ${origin} ${state}`)
const file = (header, body = 'Body.') => `---\n${header}\n---\n${body}\n`
const hook = (command, matcher) => [{ matcher, hooks: [{ type: 'command', command }] }]

test.each([
  ['', 'All tools'],
  ['tools: "*"\ndisallowedTools: Bash', 'All tools except Bash'],
  ['tools: Read, Bash\ndisallowedTools: [Bash]', 'Read'],
  ['tools: Bash\ndisallowedTools: Bash', 'None'],
  ['tools: [Write]\nmemory: user', 'Write, Read, Edit'],
])('a sub-agent with %j has the tools %j', (keys, tools) => {
  const [{ entry }] = itemsOf('sub-agent', {
    '/home/.claude/agents/x.md': file(`name: a\ndescription: Helps.\n${keys}`),
  })
  expect(entry).toBe(`- a: Helps. (Tools: ${tools})`)
})

test('a sub-agent that is not offered says why', () => {
  const items = itemsOf('sub-agent', {
    [SETTINGS]: { permissions: { deny: ['Task(d)'] } },
    '/home/.claude/agents/a.md': file('name: a\ndescription: Mine.'),
    '/home/shop/.claude/agents/a.md': file('name: a\ndescription: Ours.'),
    '/home/shop/.claude/agents/b.md': file('name: b\ndescription: 12'),
    '/home/shop/.claude/agents/c.md': file('name: c:c\ndescription: Colon.'),
    '/home/shop/.claude/agents/d.md': file('name: d\ndescription: Denied.'),
  })
  expect(items).toMatchObject([
    { origin: 'project', state: 'offered' },
    { origin: 'personal', state: 'shadowed', entry: undefined },
    { state: 'rejected', reason: expect.stringContaining('`description` that is text') },
    { state: 'rejected', reason: expect.stringContaining('may not hold `:`') },
    { state: 'disabled', reason: expect.stringContaining('`Task(d)`'), entry: undefined },
  ])
})

test('a style that is chosen but has no file is named', () => {
  const chosen = (outputStyle) =>
    statesOf('output-style', { [SHARED]: { outputStyle }, '/home/.claude/output-styles/terse.md': 'Be terse.' })
  expect(chosen('terse')).toEqual(['terse personal sent'])
  expect(chosen('Terse')).toEqual(['terse personal unused', 'Terse project rejected'])
  expect(chosen('Learning')).toEqual(['terse personal unused', 'Learning project runs'])
})

test('settings send text, and `agent` sends a sub-agent’s body', () => {
  const items = itemsOf('setting', {
    [SHARED]: { agent: 'a', language: 'Welsh', attribution: { commit: 'By a robot' } },
    '/home/.claude/agents/a.md': file('name: a\ndescription: Helps.', 'You review.'),
  })
  expect(items.map(({ name, entry }) => `${name}: ${entry}`)).toEqual([
    'agent: You review.',
    'language: Welsh',
    'attribution: By a robot',
  ])
})

test('hooks add up, and one command runs once', () => {
  const tree = {
    ...installed('p@m'),
    [SHARED]: { hooks: { SessionStart: [...hook('a', 'clear|startup'), ...hook('b', 'resume'), {}, null] } },
    '/home/shop/.claude/settings.local.json': { hooks: { SessionStart: hook('a'), Stop: hook('c') } },
    [`${PLUGIN}/hooks/hooks.json`]: { hooks: { UserPromptSubmit: hook('d', 'resume') } },
  }
  expect(statesOf('hook', tree)).toEqual([
    'SessionStart project runs',
    'SessionStart project skipped',
    'SessionStart project shadowed',
    'UserPromptSubmit plugin:p runs',
  ])
  tree[SETTINGS].disableAllHooks = true
  expect(itemsOf('hook', tree).map(({ state }) => state)).toEqual(Array(4).fill('disabled'))
})

test('of servers with one name the nearest wins, and settings turn servers off', () => {
  const servers = (...names) => Object.fromEntries(names.map((name) => [name, { command: 'serve' }]))
  const tree = {
    ...installed('p@m'),
    [STATE]: { mcpServers: servers('a'), projects: { '/home/shop': { disabledMcpServers: ['b'] } } },
    [SHARED]: { disabledMcpjsonServers: ['c'], enableAllProjectMcpServers: true },
    [MCP]: { mcpServers: servers('a', 'b', 'c') },
    [`${PLUGIN}/.mcp.json`]: servers('a'),
  }
  expect(statesOf('mcp-server', tree)).toEqual([
    'a project runs',
    'b project disabled',
    'c project disabled',
    'a personal shadowed',
    'plugin:p:a plugin:p runs',
  ])
  expect(itemsOf('mcp-server', tree)[0].reason).toContain('You have not approved it')
  tree[STATE].projects['/home/shop'].hasTrustDialogAccepted = true
  expect(itemsOf('mcp-server', tree)[0].reason).not.toContain('approved')
})

test.each([
  ['sound', (text) => text, 5],
  ['broken', (text) => text.replace('"hush"', 'hush'), 0],
])('no command, address or key from %s files is in a preview', (_, spoil, count) => {
  const mcpServers = { db: { command: 'hush', url: 'https://hush.example', env: { HUSH: 'hush' } } }
  const hooks = { SessionStart: hook('hush') }
  const secrets = written({
    [SHARED]: { hooks, env: { HUSH: 'hush' } },
    [STATE]: { mcpServers },
    [MCP]: { mcpServers },
    [manifestOf('p@m')]: { name: 'p', hooks, mcpServers },
  })
  const spoilt = Object.entries(secrets).map(([path, text]) => [path, spoil(text)])
  const result = preview({ ...installed('p@m'), ...Object.fromEntries(spoilt) })
  expect(result.context.filter(({ kind }) => kind === 'hook' || kind === 'mcp-server')).toHaveLength(count)
  expect(JSON.stringify(result)).not.toMatch(/hush/i)
})

test('a plugin loads without its broken hooks and servers', () => {
  const broken = [`${PLUGIN}/hooks/hooks.json`, `${PLUGIN}/.mcp.json`]
  const result = preview({ ...installed('p@m'), ...Object.fromEntries(broken.map((path) => [path, '{'])) })
  expect(result.skills).toMatchObject([{ name: 'p:go', plugin: 'p' }])
  expect(broken.map((path) => result.source(path).problem)).toEqual(['invalid', 'invalid'])
})
