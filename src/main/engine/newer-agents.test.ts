import { readFileSync, readlinkSync } from 'node:fs'
import { basename } from 'node:path'
import { expect, test } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const DATA = { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config'
const PROMPTS = `home/${DATA}/Code/User/prompts`
const withLinks = test.skipIf(process.platform === 'win32')

async function opened(tree, agents) {
  const sandbox = sandboxWith({ 'home/mill': { git: true }, ...tree })
  const engine = engineOn(sandbox, agents)
  await engine.add(sandbox.path('home/mill'))
  return { ...engine, at: (name) => sandbox.path(name) }
}

test('a personal file is of the kind that its ending makes it in that folder', async () => {
  const agents = ['copilot-vscode', 'cline']
  const { call } = await opened(
    {
      [`${PROMPTS}/grind.prompt.md`]: 'Grind.\n',
      [`${PROMPTS}/miller.agent.md`]: 'Mill.\n',
      [`${PROMPTS}/sweep.instructions.md`]: 'Sweep.\n',
      'home/.cline/rules/oil.txt': 'Oil the wheel.\n',
      'home/.cline/workflows/ship.markdown': 'Ship.\n',
    },
    agents,
  )
  const files = (await call('personal.locations', { agents })).flatMap((location) => location.files)
  expect(Object.fromEntries(files.map(({ path, kind }) => [basename(path), kind]))).toEqual({
    'grind.prompt.md': 'command',
    'miller.agent.md': 'sub-agent',
    'sweep.instructions.md': 'rule',
    'oil.txt': 'rule',
    'ship.markdown': 'command',
  })
})

withLinks('sharing with one agent leaves another no file that is only an import line', async () => {
  const { call, apply, at } = await opened(
    { 'home/mill/CLAUDE.md': 'Sweep the floor.\n', 'home/mill/.clinerules/oil.md': 'Oil the wheel.\n' },
    ['cline', 'antigravity'],
  )
  const { group } = (await call('findings.list', { perGroup: 1 })).find(({ id }) => id === 'nothing-arrives')
  await apply(await call('findings.planFix', { group, means: 'files' }))
  expect(readlinkSync(at('home/mill/AGENTS.md'))).toBe('CLAUDE.md')
})

withLinks.each([[['antigravity']], [['antigravity', 'gemini-cli']]])(
  'a skill shared with %s goes where every front end of Antigravity looks',
  async (agents) => {
    const skill = '---\nname: grind\ndescription: Grinds rye.\n---\nGrind.\n'
    const { call, at } = await opened({ 'home/.claude/skills/grind/SKILL.md': skill }, ['claude-code', ...agents])
    const { rows } = await call('skills.catalog', { agents: ['claude-code', ...agents] })
    const { files } = await call('skills.planShare', { keys: [rows[0].key], agents })
    expect(files.map(({ path }) => path)).toContain(at('home/.gemini/config/skills/grind'))
  },
)

test('renaming a file aims its includes anew, outside code', async () => {
  const text = (name) => `See @[the style](docs/${name}.md).\n\n\`@[kept](docs/style.md)\`\n`
  const { call, apply, at } = await opened(
    { 'home/mill/AGENTS.md': text('style'), 'home/mill/docs/style.md': 'Be brief.\n' },
    ['antigravity'],
  )
  await apply(await call('files.planRename', { path: at('home/mill/docs/style.md'), to: 'tone.md' }))
  expect(readFileSync(at('home/mill/AGENTS.md'), 'utf8')).toBe(text('tone'))
})

test('guidance in a folder of code that is named `_agents` is still checked', async () => {
  const { findings, at } = await opened(
    { 'home/mill/CLAUDE.md': 'Sweep.\n', 'home/mill/src/_agents/CLAUDE.md': 'Follow @./gone.md\n' },
    ['claude-code'],
  )
  expect(await findings()).toMatchObject([{ id: 'broken-import', path: at('home/mill/src/_agents/CLAUDE.md') }])
})

test('a prompt or an agent has the same name whether or not its reader is chosen', async () => {
  const agents = ['claude-code']
  const { call } = await opened(
    { [`${PROMPTS}/grind.prompt.md`]: 'Grind.\n', 'home/mill/.github/agents/miller.agent.md': 'Mill.\n' },
    agents,
  )
  const { rows, subAgents } = await call('skills.catalog', { agents })
  expect([...rows, ...subAgents].map(({ name }) => name)).toEqual(['grind', 'miller'])
})

test('a rule in a subfolder, which Antigravity does not search, is moved up', async () => {
  const rule = '---\ntrigger: always_on\n---\nOil the wheel.\n'
  const { call, apply, at } = await opened(
    { 'home/mill/AGENTS.md': 'Sweep.\n', 'home/mill/.agents/rules/care/oil.md': rule },
    ['antigravity'],
  )
  const [{ id, group }] = await call('findings.list', { perGroup: 1 })
  expect(id).toBe('misplaced')
  await apply(await call('findings.planFix', { group, means: 'files' }))
  expect(readFileSync(at('home/mill/.agents/rules/oil.md'), 'utf8')).toBe(rule)
})
