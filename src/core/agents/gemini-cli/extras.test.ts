import { describe, expect, test } from 'vitest'
import { statesOf, withPluginSwitched } from '../../preview/extras.test-helper'
import { previewOf } from '../../preview/preview.test-helper'
import { geminiCli } from '.'

const json = JSON.stringify
const TOP = '/home/.gemini/extensions'
const STORE = `${TOP}/extension-enablement.json`
const OWN = '/home/.gemini/settings.json'
const PROJECT = '/home/shop/.gemini/settings.json'
const UNTRUSTED = { env: { GEMINI_CLI_TRUST_WORKSPACE: 'false' } }
const preview = (tree, options) => previewOf(geminiCli, tree, options)
const front = (name, more = '') => `---\nname: ${name}\ndescription: D\n${more}---\n`
const extension = (name, manifest = json({ name, version: '1' })) => ({
  [`${TOP}/${name}/gemini-extension.json`]: manifest,
  [`${TOP}/${name}/GEMINI.md`]: `Rules of ${name}.`,
  [`${TOP}/${name}/skills/s/SKILL.md`]: front(name),
  [`${TOP}/${name}/agents/a.md`]: front(name),
})

describe('extensions', () => {
  test.each([
    ['{ "name": "bad", ', 'does not parse'],
    ['// Mine\n{ "name": "bad", "version": "1" }', 'does not parse'],
    ['[]', 'JSON object'],
    ['{ "name": 7, "version": "1" }', '`name`'],
    ['{ "name": "bad" }', '`version`'],
    [{ link: 'gone' }, 'leads nowhere'],
  ])('the manifest %j is named, and the rest still loads', (manifest, words) => {
    const result = preview({ ...extension('bad', manifest), ...extension('good') })
    expect(result.plugins).toMatchObject([
      { id: 'bad', state: 'failed', reason: expect.stringContaining(words) },
      { id: 'good', state: 'loaded' },
    ])
    expect(statesOf(result, 'skill')).toEqual(['bad skipped', 'good offered'])
    expect(statesOf(result, 'sub-agent')).toEqual(['bad skipped', 'good offered'])
    expect(result.preamble).not.toContain('Rules of bad')
  })

  test('a link to a folder that is gone, and a project’s extension, say why they do not load', () => {
    const { plugins } = preview({
      [`${TOP}/live/.gemini-extension-install.json`]: json({ type: 'link', source: '/gone' }),
      '/home/shop/.gemini/extensions/a/gemini-extension.json': '{}',
    })
    expect(plugins).toMatchObject([
      { id: 'live', state: 'failed', reason: expect.stringContaining('/gone') },
      { scope: 'project', state: 'failed', reason: expect.stringContaining('never from a project') },
    ])
  })

  test('two of one name stop the start', () => {
    const result = preview({ ...extension('a'), ...extension('b', json({ name: 'a', version: '1' })) })
    expect(result.plugins.map(({ state }) => state)).toEqual(['failed', 'failed'])
    expect(json(result.caveats)).toContain('will not start')
  })

  test('all that it brings has it as its origin, imports too', () => {
    const { context } = preview({ ...extension('a'), [`${TOP}/a/GEMINI.md`]: '@b.md', [`${TOP}/a/b.md`]: 'B' })
    expect(context.filter(({ kind }) => kind !== 'wrapper').map(({ origin }) => origin)).toEqual(
      Array(4).fill('plugin:a'),
    )
  })

  test.each([
    ['!/home/shop', 'loaded'],
    ['!/*/shop/', 'disabled'],
    ['!/home/sh*', 'disabled'],
    ['!/home/sho?/', 'loaded'],
  ])('with the pattern %s it is %s', (rule, state) => {
    expect(preview({ ...extension('a'), [STORE]: json({ a: { overrides: [rule] } }) }).plugins[0].state).toBe(state)
  })

  test('it is turned off and on again', () => {
    const off = withPluginSwitched(geminiCli, extension('a'), 'a', false)
    expect(preview(off)).toMatchObject({ preamble: '', skills: [], subAgents: [], plugins: [{ state: 'disabled' }] })
    expect(JSON.parse(withPluginSwitched(geminiCli, off, 'a', true)[STORE])).toEqual({ a: { overrides: [] } })
  })

  test('it is turned on under several patterns that turn it off', () => {
    const tree = { ...extension('a'), [STORE]: json({ a: { overrides: ['!/*', '!/home/*'] } }) }
    expect(preview(withPluginSwitched(geminiCli, tree, 'a', true)).plugins[0].state).toBe('loaded')
  })
})

describe('sub-agents', () => {
  test.each([
    [`\uFEFF${front('a', 'tools: [web_fetch, mcp_db_query, "*"]\n').replaceAll('\n', '\r\n')}`, 'offered', undefined],
    [front('a', 'color: red\n'), 'rejected', '`color`'],
    [front('a', 'tools: [Read]\n'), 'rejected', '`Read`'],
    [front('a', 'kind: remote\n'), 'runs', 'not known'],
  ])('%j is %s', (text, state, words) => {
    const [item] = preview({ '/home/.gemini/agents/a.md': text }).context
    expect(item).toMatchObject({ state, reason: words && expect.stringContaining(words) })
  })

  test('an entry is as the model gets it', () => {
    expect(preview({ '/home/.gemini/agents/a.md': front('a') }).context[0].entry).toBe(
      '  <subagent>\n    <name>a</name>\n    <description>D</description>\n  </subagent>',
    )
  })
})

describe('a replaced base prompt', () => {
  const SYSTEM = '/home/shop/.gemini/system.md'
  const tree = { ...extension('a'), [SYSTEM]: 'Be brief.' }
  const withEnvFile = { ...tree, '/home/shop/.gemini/.env': 'KEY=secret\r\nGEMINI_SYSTEM_MD="1" # Ours\r\n' }

  test('takes both lists with it', () => {
    const result = preview(withEnvFile)
    expect(result).toMatchObject({ skills: [], subAgents: [], skillListing: { text: '' } })
    expect(result.context).toContainEqual(expect.objectContaining({ path: SYSTEM, state: 'sent', entry: 'Be brief.' }))
    expect(json(result)).not.toContain('secret')
  })

  test('can bring back the sub-agents', () => {
    const result = preview({ ...tree, '/home/mine.md': '${SubAgents}' }, { env: { GEMINI_SYSTEM_MD: '~/mine.md' } })
    expect(result).toMatchObject({ skills: [], subAgents: [{ name: 'a' }] })
  })

  test('needs the variable, a trusted `.env` and its file', () => {
    expect(statesOf(preview(tree), 'setting')).toEqual(['system prompt disabled'])
    expect(statesOf(preview(withEnvFile, UNTRUSTED), 'setting')).toEqual(['system prompt disabled'])
    expect(statesOf(preview({}, { env: { GEMINI_SYSTEM_MD: '1' } }), 'setting')).toEqual(['system prompt rejected'])
  })
})

describe('hooks and MCP servers', () => {
  const hook = (event, name) => ({ hooks: { [event]: [{ hooks: [{ name, command: 'echo secret' }] }] } })
  const server = { url: 'https://secret.example', env: { KEY: 'secret' } }
  const tree = {
    ...extension('a', json({ name: 'a', version: '1', mcpServers: { packed: server, db: server } })),
    [`${TOP}/a/hooks/hooks.json`]: '{ "hooks": secret',
    [OWN]: json({ ...hook('SessionStart', 'mine'), mcpServers: { db: server, old: server, off: server } }),
    [PROJECT]: json({ ...hook('BeforeAgent'), hooksConfig: { disabled: ['mine'] }, mcp: { excluded: ['old'] } }),
    '/home/.gemini/mcp-server-enablement.json': json({ off: { enabled: false } }),
  }

  test('are listed by name alone, with what turns them off', () => {
    const result = preview(tree)
    expect(statesOf(result, 'hook')).toEqual(['SessionStart disabled', 'BeforeAgent runs', 'hooks.json rejected'])
    expect(statesOf(result, 'mcp-server').join()).toBe('db runs,old disabled,off disabled,packed runs,db shadowed')
    expect(json(result)).not.toContain('secret')
  })

  test('an untrusted folder keeps only the personal hooks', () => {
    const result = preview(tree, UNTRUSTED)
    expect(statesOf(result, 'hook').slice(0, 2)).toEqual(['SessionStart runs', 'BeforeAgent untrusted'])
    expect(statesOf(result, 'mcp-server').join()).not.toContain('runs')
  })

  test('`mcp.allowed` and `hooksConfig.enabled` leave out the rest', () => {
    const result = preview({ ...tree, [PROJECT]: json({ mcp: { allowed: ['db'] }, hooksConfig: { enabled: false } }) })
    expect(result.context.filter(({ state }) => state === 'runs').map(({ name }) => name)).toEqual(['db'])
  })
})
