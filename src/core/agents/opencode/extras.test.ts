import { describe, expect, test } from 'vitest'
import { statesOf } from '../../preview/extras.test-helper'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { opencode } from '.'

const json = JSON.stringify
const OWN = '/home/.config/opencode'
const DOT = '/home/shop/.opencode'
const PROJECT = '/home/shop/opencode.json'
const preview = (tree, env) => previewOf(opencode, { ...repository('/home/shop'), ...tree }, { env })
const agent = (front = 'description: D', body = '') => `---\n${front}\n---\n${body}`

describe('plugins', () => {
  test('are the entries of every config and the scripts directly in its folders', () => {
    const result = preview({
      [`${OWN}/opencode.json`]: json({ plugin: ['@acme/kit@1', 'file:///home/my%20kit.js'] }),
      [PROJECT]: json({ plugin: [['@acme/kit@2', { key: 'secret' }], 'https://secret@git.example/a'] }),
      '/home/my kit.js': '',
      [`${DOT}/plugins/a.ts`]: '',
      [`${DOT}/plugins/b.mjs`]: '',
      [`${DOT}/plugins/deep/c.js`]: '',
      [`${DOT}/tools/query.ts`]: '',
    })
    expect(statesOf(result, 'code')).toEqual([
      '@acme/kit runs',
      '~/my kit.js runs',
      'plugin 2 in opencode.json runs',
      '.opencode/plugins/a.ts runs',
      'query.ts runs',
    ])
    expect(json(result)).not.toContain('secret')
  })

  test('a malformed entry is named, and the rest stand', () => {
    const { plugins } = preview({
      [`${OWN}/opencode.json`]: json({ plugin: 'kit' }),
      [PROJECT]: json({ plugin: [7, './gone.js', 'good'] }),
    })
    expect(plugins).toMatchObject([
      { state: 'failed', reason: expect.stringContaining('not a list') },
      { id: 'plugin 1 in opencode.json', state: 'failed' },
      { id: 'gone.js', state: 'failed', reason: expect.stringContaining('not there') },
      { id: 'good', state: 'loaded' },
    ])
  })

  test('the project’s are off with its config', () => {
    const tree = { [`${DOT}/plugin/a.js`]: '', [`${DOT}/agents/b.md`]: agent() }
    const { context } = preview(tree, { OPENCODE_DISABLE_PROJECT_CONFIG: '1' })
    expect(context.map(({ state }) => state)).toEqual(['disabled', 'disabled'])
  })
})

describe('agents', () => {
  test('each file of a merged agent is accounted for', () => {
    const { context } = preview({ [`${OWN}/agents/a.md`]: agent(), [`${DOT}/agents/a.md`]: agent('temperature: 0') })
    expect(context).toMatchObject([
      { path: `${OWN}/agents/a.md`, origin: 'personal', state: 'offered', entry: '- a: D' },
      { path: `${DOT}/agents/a.md`, origin: 'project', state: 'shadowed' },
    ])
  })

  test('front matter that does not parse counts as empty', () => {
    expect(preview({ [`${DOT}/agents/a.md`]: agent('name: [b') }).subAgents).toMatchObject([
      { name: 'a', description: 'This subagent should only be called manually by the user.' },
    ])
  })

  test('a built-in agent that is only tuned adds nothing', () => {
    const tuned = { model: 'm' }
    expect(preview({ [PROJECT]: json({ agent: { build: tuned, general: tuned } }) }).context).toEqual([])
  })

  test('the primary agent’s file gives the base prompt, and hides sub-agents and skills', () => {
    const result = preview({
      [PROJECT]: json({ default_agent: 'lead' }),
      [`${DOT}/agents/lead.md`]: agent('mode: primary\npermission:\n  skill: deny\n  task:\n    a: deny', '\nLead.\n'),
      [`${DOT}/agents/a.md`]: agent(),
      [`${DOT}/agents/b.md`]: agent(),
      [`${DOT}/skills/s/SKILL.md`]: agent('name: s\ndescription: D'),
    })
    expect(statesOf(result, 'sub-agent')).toEqual(['a disabled', 'b offered', 'lead explicit'])
    expect(statesOf(result, 'skill')).toEqual(['s disabled'])
    expect(result.context.find(({ kind }) => kind === 'setting')).toMatchObject({ state: 'sent', entry: 'Lead.' })
  })

  test('config text from the variable beats a file', () => {
    const env = { OPENCODE_CONFIG_CONTENT: json({ agent: { a: { description: 'Last' } } }) }
    expect(preview({ [`${DOT}/agents/a.md`]: agent() }, env).subAgents).toMatchObject([{ description: 'Last' }])
  })
})

test('servers and references are listed by name alone', () => {
  const server = { type: 'remote', url: 'https://secret.example' }
  const result = preview({
    [`${OWN}/opencode.json`]: json({ mcp: { db: server, web: server } }),
    [PROJECT]: json({ mcp: { web: { enabled: false } }, references: { a: { description: 'A' }, b: { path: 'b' } } }),
    '/home/shop/.mcp.json': json({ mcpServers: { other: server } }),
  })
  expect(statesOf(result, 'mcp-server')).toEqual(['db runs', 'web disabled'])
  expect(statesOf(result, 'setting')).toEqual(['references.a sent'])
  expect(json(result)).not.toContain('secret')
})
