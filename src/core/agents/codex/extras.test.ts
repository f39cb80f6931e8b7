import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { previewOf } from '../../preview/preview.test-helper'
import { codex } from '.'

const HOME = '/home/.codex'
const USER = `${HOME}/config.toml`
const PROJECT = '/home/shop/.codex/config.toml'
const PLUGIN = `${HOME}/plugins/cache/market/kit/local`
const TRUST = '[projects."/home/shop"]\ntrust_level = "trusted"\n'
const itemsOf = (kind, tree) => previewOf(codex, tree).context.filter((item) => item.kind === kind)
const role = (more = '') => `name = "a"\ndescription = "Does it"\ndeveloper_instructions = "Work."\n${more}`

test.each([
  ['sandbox_mode = "read-only"\n[mcp_servers.docs]\ncommand = "docs"', ''],
  ['model = "m"', "\n- This role's model is set to `m` and cannot be changed."],
  ['model_reasoning_effort = "high"', "\n- This role's reasoning effort is set to `high` and cannot be changed."],
])('a role with %j is offered', (more, note) => {
  const items = itemsOf('sub-agent', { [`${HOME}/agents/a.toml`]: role(more) })
  expect(items).toMatchObject([{ state: 'offered', entry: `a: {\nDoes it${note}\n}` }])
})

test.each([
  [role('color = "red"'), '`color`'],
  [role('tools = ["Read"]'), '`tools` must be a table'],
  ['name = "a"\ndescription = "d"', '`developer_instructions`'],
  [role('sandbox_mode = "readonly"'), '`read-only`'],
  [role('nickname_candidates = []'), 'must not be empty'],
  ['name = ', 'does not parse'],
])('the role %j is rejected, and its neighbour is not', (text, why) => {
  const items = itemsOf('sub-agent', { [`${HOME}/agents/a.toml`]: text, [USER]: 'agents.b.description = "d"' })
  expect(items).toMatchObject([{ state: 'rejected', reason: expect.stringContaining(why) }, { state: 'offered' }])
})

test('a trusted project’s `developer_instructions` replace the user’s, untrimmed', () => {
  const tree = (trust) => ({
    [USER]: `developer_instructions = "Mine"\n${trust}`,
    [PROJECT]: 'developer_instructions = " Ours "',
  })
  expect(itemsOf('setting', tree(TRUST))).toMatchObject([{ state: 'sent', entry: ' Ours ' }, { state: 'shadowed' }])
  expect(itemsOf('setting', tree(''))).toMatchObject([{ state: 'untrusted' }, { state: 'sent', entry: 'Mine' }])
})

test.each([
  'developer_instructions = 5',
  'agents.x.description = 5',
  'plugins."a@m" = true',
  'plugins."a@m".enabled = "yes"',
])('with %s Codex refuses to start', (config) => {
  const warnings = previewOf(codex, { [USER]: config }).caveats.filter(({ level }) => level === 'warning')
  expect(warnings).toMatchObject([{ text: expect.stringContaining('refuses to start') }])
})

test('`model_instructions_file` is sent trimmed, and a missing one stops Codex', () => {
  const tree = { [USER]: 'model_instructions_file = "base.md"' }
  expect(itemsOf('setting', { ...tree, [`${HOME}/base.md`]: '\nBe brief.\n' })).toMatchObject([{ entry: 'Be brief.' }])
  expect(previewOf(codex, tree).caveats.at(-1).text).toContain('refuses to start')
})

test('the memory summary is off by default, and a long one loses its middle', () => {
  const tree = { [`${HOME}/memories/memory_summary.md`]: 'm'.repeat(10_400) }
  expect(itemsOf('setting', tree)).toMatchObject([{ state: 'disabled' }])
  const [{ entry }] = itemsOf('setting', { ...tree, [USER]: 'features.memories = true' })
  expect(entry).toBe(`${'m'.repeat(5000)}…100 tokens truncated…${'m'.repeat(5000)}`)
})

const hookFile = JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'SECRET' }] }] } })
const identity =
  '{"event_name":"session_start","hooks":[{"async":false,"command":"SECRET","timeout":600,"type":"command"}]}'
const approval = (text) =>
  `[hooks.state."${HOME}/hooks.json:session_start:0:0"]\n` +
  `trusted_hash = "sha256:${createHash('sha256').update(text).digest('hex')}"\n`

test.each([
  ['no approval', '', 'untrusted'],
  ['an approval', approval(identity), 'runs'],
  ['an approval of other text', approval('other'), 'untrusted'],
  ['`enabled = false`', `${approval(identity)}enabled = false`, 'disabled'],
  ['hooks off', `features.hooks = false\n${approval(identity)}`, 'disabled'],
])('a hook with %s', (_, config, state) => {
  const items = itemsOf('hook', { [`${HOME}/hooks.json`]: hookFile, [USER]: config })
  expect(items).toMatchObject([{ name: 'SessionStart', path: `${HOME}/hooks.json`, state }])
})

test('servers and hooks are named, and nothing else of theirs is in the preview', () => {
  const preview = previewOf(codex, {
    [USER]: `[mcp_servers.mine]\nurl = "https://SECRET"\nenv.KEY = "SECRET"\n[plugins."kit@market".mcp_servers.off]\nenabled = false`,
    [PROJECT]: '[mcp_servers.theirs]\ncommand = "SECRET"',
    [`${HOME}/hooks.json`]: '{ "hooks": SECRET }',
    [`${PLUGIN}/.codex-plugin/plugin.json`]: '{ "name": "kit" }',
    [`${PLUGIN}/.mcp.json`]: JSON.stringify({ mcpServers: { on: { command: 'SECRET' }, off: { command: 'SECRET' } } }),
    [`${PLUGIN}/hooks/hooks.json`]: hookFile,
  })
  expect(preview.context.map(({ name, origin, state }) => `${name} ${origin} ${state}`)).toEqual([
    'SessionStart plugin:kit untrusted',
    'theirs project untrusted',
    'mine personal runs',
    'on plugin:kit runs',
    'off plugin:kit disabled',
  ])
  expect(preview.source(`${HOME}/hooks.json`).problem).toBe('invalid')
  expect(JSON.stringify(preview)).not.toContain('SECRET')
})

test('a plugin’s broken hook or server file is named, and the plugin still loads', () => {
  const { context, plugins } = previewOf(codex, {
    [USER]: '[plugins."kit@market"]',
    [`${PLUGIN}/.codex-plugin/plugin.json`]: '{ "name": "kit" }',
    [`${PLUGIN}/.mcp.json`]: '{',
    [`${PLUGIN}/hooks/hooks.json`]: '[]',
  })
  expect(plugins).toMatchObject([{ state: 'loaded' }])
  expect(context.map(({ name, state }) => `${name} ${state}`)).toEqual(['hooks.json rejected', '.mcp.json rejected'])
})
