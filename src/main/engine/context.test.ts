// The start-up cost is one number, what makes it up can be turned off, and that gives away no hook or key.
import { writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { agents } from '../../core/agents/registry'
import { groupsOf } from '../../shared/context'
import { History } from '../history/history'
import { homeWith, skillAt } from './skills.test-helper'

const agent = 'claude-code'
const PLUGIN = {
  '.claude/skills/kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  '.claude/skills/kit/agents/helper.md': '---\nname: helper\ndescription: Helps.\n---\nHelp.\n',
  ...skillAt('.claude/skills/kit/skills/lint'),
}
const settingsWith = (secret) =>
  `{\n  "env": { "A": "${secret}" },\n  "hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "${secret}" }] }] }\n}\n`

async function home(files, ids = [agent]) {
  const world = await homeWith(files, ids)
  const cwd = world.at('p')
  return {
    ...world,
    context: async () => (await world.call('preview.context', { cwd, agents: ids }))[0],
    turnPlugin: (to, id = 'kit@skills-dir') => world.call('plugins.planSwitch', { agent, cwd, id, to }),
    turnSkill: (to, folder, input) =>
      world.call('skills.planSwitch', { agent: ids[0], cwd, path: world.key(folder), to, ...input }),
  }
}

test('the dashboard, the project page, the preview with its matrix, and the context give one cost', async () => {
  const ids = agents.map(({ id }) => id)
  const { call, at, indexed } = await home(
    {
      ...PLUGIN,
      ...skillAt('p/.agents/skills/a'),
      ...skillAt('.agents/skills/b'),
      'p/AGENTS.md': 'Run the tests.\n',
      'p/CLAUDE.md': '@AGENTS.md\n',
      '.claude/CLAUDE.md': 'Be brief.\n',
      '.claude/settings.json': settingsWith('x'),
    },
    ids,
  )
  const question = { cwd: at('p'), agents: ids }
  const { cells } = (await indexed()).projects[0].summary
  const [{ loads }] = (await call('projects.detail', { project: at('p'), agents: ids })).folders
  // The matrix draws its heading from the previews.
  const { previews } = await call('preview.compare', question)
  const contexts = await call('preview.context', question)
  for (const [index, { agent: id, tokens, parts, notCounted, isRough }] of contexts.entries()) {
    const cost = tokens === null ? undefined : { total: tokens, parts, notCounted, isRough }
    expect([cells[id].startup, loads[id].startup, previews[index].startup], id).toEqual([cost, cost, cost])
    expect(groupsOf(contexts[index]).reduce((sum, group) => sum + group.tokens, 0)).toBe(tokens ?? 0)
  }
  expect(Object.values(cells[agent].startup.parts)).not.toContain(0)
  expect(cells[agent].misses).toBe(0)
})

test('a plugin goes off and on, and the review says what that saves', async () => {
  const { context, turnPlugin, apply } = await home({
    ...PLUGIN,
    '.claude/skills/kit/.mcp.json': '{ "db": { "command": "db" } }',
    '.claude/skills/kit/hooks/hooks.json': settingsWith('x'),
  })
  const before = await context()
  expect(before.plugins).toMatchObject([{ name: 'kit', canTurn: 'off' }])
  await expect(turnPlugin('on')).rejects.toThrow('It is on already')
  await expect(turnPlugin('off', 'other')).rejects.toThrow('has no plugin `other`')

  const [{ tokens, notes }] = (await apply(await turnPlugin('off'))).effects
  const after = await context()
  expect(after.tokens).toBeLessThan(before.tokens)
  expect(tokens).toEqual({ before: before.tokens, after: after.tokens })
  expect(notes.map(({ text }) => text)).toEqual([
    'no longer loads the plugin `kit`',
    'is no longer offered the skill `kit:lint` and the sub-agent `kit:helper`',
    'no longer runs the hook `SessionStart` of `kit` and the MCP server `plugin:kit:db`',
  ])
  expect(groupsOf(after).at(-1).plugin).toMatchObject({ state: 'disabled', canTurn: 'on' })
  const { effects } = await apply(await turnPlugin('on'))
  expect(effects[0].notes.map(({ text }) => text.split(' the ')[0])).toEqual([
    'now loads',
    'is now offered',
    'now runs',
  ])
  expect((await context()).items).toEqual(before.items)
})

test('a package is turned on again, though a project that is not trusted lists it too', async () => {
  const { call, at, apply, context } = await home(
    {
      '.pi/agent/settings.json': '{ "defaultProjectTrust": "never", "packages": ["npm:kit"] }',
      '.pi/agent/npm/node_modules/kit/package.json': '{ "version": "1.0.0" }',
      ...skillAt('.pi/agent/npm/node_modules/kit/skills/a'),
      'p/.pi/settings.json': '{ "packages": ["npm:kit"] }',
    },
    ['pi'],
  )
  const before = await context()
  for (const to of ['off', 'on'])
    await apply(await call('plugins.planSwitch', { agent: 'pi', cwd: at('p'), id: 'npm:kit', to }))
  expect(await context()).toEqual(before)
})

test.each(['{} // mine\n', '\uFEFF{}\r\n'])('a switch names the settings %j, which are thrown away', async (text) => {
  const { turnSkill, turnPlugin } = await home({
    ...PLUGIN,
    ...skillAt('.claude/skills/a'),
    '.claude/settings.json': text,
  })
  const why = /Fix `~.\.claude.settings\.json` first\. .*does not parse/
  await expect(turnSkill('off', '.claude/skills/a')).rejects.toThrow(why)
  await expect(turnPlugin('off')).rejects.toThrow(why)
})

test('the context names a record that does not parse, and has the rest', async () => {
  const { context } = await home({
    ...PLUGIN,
    'p/CLAUDE.md': 'Run the tests.\n',
    '.claude/settings.json': '{ "enabledPlugins": { "a@shop": true } }',
    '.claude/plugins/known_marketplaces.json': '{ "shop": ',
  })
  const shown = await context()
  expect(shown.warnings).toEqual([expect.stringContaining('known_marketplaces.json` is not valid')])
  expect(shown.plugins).toMatchObject([{ reason: expect.stringContaining('does not parse') }, { state: 'loaded' }])
  expect(groupsOf(shown).find(({ name }) => name === 'Project').tokens).toBe(shown.parts.projectGuidance)
})

test('a skill is turned off in a folder that is no project, and the saving is that of the folder', async () => {
  const { turnSkill, at } = await home({ q: { git: true }, ...skillAt('q/.agents/skills/a') }, ['codex'])
  const [effect] = (await turnSkill('off', 'q/.agents/skills/a', { cwd: at('q') })).effects
  expect(effect).toMatchObject({ folder: at('q'), tokens: { after: 0 } })
  await expect(turnSkill('off', 'q/.agents/skills/a')).rejects.toThrow('Codex finds no skill at')
})

test.each([
  [agent, '.claude/skills/a', '.claude/settings.json', settingsWith],
  [
    'codex',
    '.agents/skills/a',
    '.codex/config.toml',
    (secret) => `developer_instructions = "Be brief."\n[mcp_servers.db]\ncommand = "${secret}"\n`,
  ],
])('%s: hooks and servers are in no review and no history, and undo keeps them', async (id, skill, link, textWith) => {
  const real = `dotfiles/mine.${link.split('.').at(-1)}`
  const files = { ...skillAt(skill), [link]: { link: `../${real}` }, [real]: textWith('SECRET-1') }
  const { call, at, host, apply, turnSkill, context, read } = await home(files, [id])
  const shown = [await call('history.timeline', { path: at(link) }), await context()]
  const undo = async () => shown.push(await apply(await call('history.planUndo', {})))
  const edit = (from, to) => writeFileSync(at(real), read(real).replaceAll(from, to))

  shown.push(await apply(await turnSkill('off', skill)))
  edit('SECRET-1', 'SECRET-2')
  await undo()
  expect(read(real)).toBe(textWith('SECRET-2'))

  // Now with a key that was added since.
  await apply(await turnSkill('off', skill))
  edit(/^\{\n|^(?=\[mcp)/gm, id === agent ? '{\n  "mcp": { "b": "SECRET-3" },\n' : 'notify = ["SECRET-3"]\n')
  await undo()
  expect(read(real)).toMatch(/SECRET-3[^]*SECRET-2/)
  expect((await context()).items.find(({ name }) => name === 'a').state).toBe('offered')

  const history = new History(
    at('../data'),
    () => host,
    () => {},
  )
  const { items } = await history.timeline(at(real))
  expect(items.length).toBeGreaterThan(4)
  for (const { version } of items)
    shown.push(Buffer.from((await history.read(at(real), version)).contents.bytes).toString())
  expect(JSON.stringify(shown)).not.toContain('SECRET')
  await expect(call('history.planRestore', { path: at(real), version: items.at(-1).version })).rejects.toThrow(
    'History does not keep',
  )
  await expect(call('files.open', { path: at(link) })).rejects.toThrow('off limits to Foreword')
})

test('a settings file that comes with a skill is kept whole, so that a deletion can be undone', async () => {
  const bundled = 'p/.claude/skills/a/.claude/settings.json'
  const { act, undo, read } = await home({ ...skillAt('p/.claude/skills/a'), [bundled]: settingsWith('mine') })
  await act('Delete', 'p/.claude/skills/a')
  await undo()
  expect(read(bundled)).toBe(settingsWith('mine'))
})

test.each(['.mcp.json', 'hooks/hooks.json'])(
  'a skill’s %s is not opened, shown or kept, but its deletion can be undone',
  async (name) => {
    const [skill, text] = ['p/.claude/skills/a', '{ "db": { "url": "https://db.example/SECRET" } }\n']
    const file = `${skill}/${name}`
    const { call, at, host, act, undo, read } = await home({
      ...skillAt(skill),
      [file]: text,
      [`${skill}/z.txt`]: 'Kept.\n',
    })
    const versionsOf = async (each) => (await call('history.timeline', { path: at(each) })).items
    // Asking the engine for a timeline would record the file. This only reads.
    const history = new History(
      at('../data'),
      () => host,
      () => {},
    )
    await vi.waitFor(async () => expect((await history.timeline(at(`${skill}/z.txt`))).items).toHaveLength(1), 5000)
    expect(await versionsOf(file)).toEqual([])
    await expect(call('files.open', { path: at(file) })).rejects.toThrow('may hold keys')

    const shown = [await act('Delete', skill), await undo()]
    for (const { version } of await versionsOf(file))
      shown.push(await call('history.read', { path: at(file), version }))
    expect(JSON.stringify(shown)).not.toContain('SECRET')
    expect(read(file)).toBe(text)
  },
)
