import { describe, expect, test } from 'vitest'
import { runTask } from '../../base/task'
import { provenFixes } from '../../fixes/prove'
import { Explainer } from '../../preview/explainer'
import { whyFile, whyText } from '../../preview/why'
import { requireEditable } from '../../projects/editable'
import { check } from '../../use-cases/check'
import { misplacedSkills } from '../../use-cases/misplaced-skills'
import { absolute, ALL, findingsIn, projectWith, rules, short, skill, TOP, written } from '../findings.test-helper'

const GUIDE = { 'AGENTS.md': rules('the mill') }
const WORDS = 'Grind the rye first.\n'
const BAKE = skill('bake', 'Bake a loaf.', WORDS)

function textFor(name) {
  if (/skill|agents?\/bake/i.test(name)) return BAKE
  return name.includes('cursor') ? `---\nalwaysApply: true\n---\n${WORDS}` : WORDS
}

const worldOf = (files, ids, options = {}) =>
  projectWith(files, ids, { isPersonal: Object.keys(files).some((name) => name.startsWith('~')), ...options })
const misplacedIn = ({ findings }) => findings().filter(({ id }) => id === 'misplaced')
const fixOf = ({ machine, target }) => runTask(provenFixes(machine, target, ({ id }) => id === 'misplaced', ['files']))

test.each([
  ['cursor', '.cursor/rules/rye.md', '.cursor/rules/rye.mdc'],
  ['cursor', '.cursor/rye.mdc', '.cursor/rules/rye.mdc'],
  ['cursor', '.cursor/rules/rye/RULE.md', '.cursor/rules/rye.mdc'],
  ['cursor', '.cursorrule', '.cursorrules'],
  ['claude-code', '.claude/rules/rye.mdc', '.claude/rules/rye.md'],
  ['claude-code', 'CLAUDE.md.txt', 'CLAUDE.md'],
  ['claude-code', '.claude/CLAUDE.local.md', 'CLAUDE.local.md'],
  ['claude-code', '.claude/skills/bake.md', '.claude/skills/bake/SKILL.md'],
  ['claude-code', '.claude/skills/oven/bake/SKILL.md', '.claude/skills/bake/SKILL.md'],
  ['claude-code', '.claude/agent/bake.md', '.claude/agents/bake.md'],
  ['claude-code', '~/.config/claude/CLAUDE.md', '~/.claude/CLAUDE.md'],
  ['claude-code', '.Claude/rules/rye.md', '.claude/rules/rye.md'],
  ['claude-code', '.Claude/CLAUDE.md', '.claude/CLAUDE.md'],
  ['claude-code', '.claude/bake/SKILL.md', '.claude/skills/bake/SKILL.md'],
  ['claude-code', '.claude/skills/bake/README.md', '.claude/skills/bake/SKILL.md'],
  ['codex', 'oven/AGENT.md', 'oven/AGENTS.md'],
  ['copilot-cli', '.vscode/copilot-instructions.md', '.github/copilot-instructions.md'],
  ['cursor', '.cursor/rules', '.cursorrules'],
  ['codex', 'AGENTS-override.md', 'AGENTS.override.md'],
  ['codex', '~/.codex/instructions.md', '~/.codex/AGENTS.md'],
  ['copilot-cli', 'copilot-instructions.md', '.github/copilot-instructions.md'],
  ['copilot-cli', '.github/workflows/copilot-instructions.md', '.github/copilot-instructions.md'],
  ['copilot-cli', '.github/instructions/rye.md', '.github/instructions/rye.instructions.md'],
  ['gemini-cli', '~/.gemini/AGENTS.md', '~/.gemini/GEMINI.md'],
  ['opencode', '~/.opencode/AGENTS.md', '~/.config/opencode/AGENTS.md'],
  ['pi', '~/.pi/AGENTS.md', '~/.pi/agent/AGENTS.md'],
  ['pi', '~/.pi/skills/bake/SKILL.md', '~/.pi/agent/skills/bake/SKILL.md'],
  ['shelley', '.shelley/skills/bake/SKILL.md', '.skills/bake/SKILL.md'],
  ['cline', '.clinerules/oven/rye.md', '.clinerules/rye.md'],
  ['cline', '.clinerules/rye.mdc', '.clinerules/rye.md'],
  ['cline', '.cline/rules/oven/rye.md', '.cline/rules/rye.md'],
  ['cline', '.clinerules.md', '.clinerules'],
  ['cline', '.cline/skills/bake.md', '.cline/skills/bake/SKILL.md'],
  ['cline', '~/.cline/AGENTS.md', '~/.agents/AGENTS.md'],
  ['cline', '~/.cline/rules/oven/rye.md', '~/.cline/rules/rye.md'],
  ['nimlet', '~/.config/nimlet/AGENTS.md', '~/.nimlet/AGENTS.md'],
  ['raunen', '~/.raunen/AGENTS.md', '~/.config/raunen/AGENTS.md'],
])('for %s, %s belongs at %s, as `check`, `why` and the fix agree', (id, from, to) => {
  const world = worldOf({ ...GUIDE, [from]: textFor(from) }, id)
  const belongs = expect.stringContaining(`belongs at \`${to}\``)
  expect(misplacedIn(world)).toMatchObject([{ path: absolute(from), other: absolute(to), message: belongs }])

  const explainer = new Explainer(world.place, world.agents)
  expect(whyFile(explainer, absolute(from))).toMatchObject([{ arrives: false, reason: belongs }])
  expect(whyText(explainer, 'grind the rye')).toMatchObject([{ path: absolute(from), reason: belongs }])

  expect(written(fixOf(world).writes)).toMatchObject({ [from]: null, [to]: textFor(from) })
  expect(() => requireEditable(world.machine, absolute(from))).not.toThrow()
})

test.each([
  ['a page about an agent', { 'docs/GEMINI.txt': WORDS, 'docs/claude.md': WORDS, 'codex.md': WORDS }],
  ['a page about the rules', { '.cursor/rules/README.md': WORDS }],
  ['a script or a key', { '.claude/claude': WORDS, '.gemini': WORDS }],
  ['a rule that was set aside', { '.cursor/rules/archive/rye.md': WORDS }],
  ['a file with nothing to say', { '.cursor/rules/rye.md': '\n' }],
  ['a fixture', { 'test/fixtures/.cursor/rules/rye.md': WORDS }],
  ['what a skill bundles', { '.claude/skills/bake/SKILL.md': BAKE, '.claude/skills/bake/bake.md': WORDS }],
  ['the source of a rule', { '.cursor/rules/rye.md': WORDS, '.cursor/rules/rye.mdc': textFor('cursor') }],
  ['a file that guidance points to', { 'AGENTS.md': 'Read `.codex/rules/rye.md`.\n', '.codex/rules/rye.md': WORDS }],
  ['a file that is imported', { 'CLAUDE.md': '@.claude/instructions.md\n', '.claude/instructions.md': WORDS }],
  [
    'a plugin among the skills',
    {
      '~/.claude/skills/oven/.claude-plugin/plugin.json': '{ "name": "oven" }',
      '~/.claude/skills/oven/skills/bake/SKILL.md': BAKE,
    },
  ],
])('%s is not misplaced', (_, files) => {
  expect(misplacedIn(worldOf({ ...GUIDE, ...files }, ALL))).toEqual([])
})

test('the folder that a variable turns the agent away from is left alone', () => {
  const files = { '~/.claude/CLAUDE.md': WORDS, '~/.claude/AGENTS.md': rules('oats') }
  expect(misplacedIn(worldOf(files, 'claude-code', { env: { CLAUDE_CONFIG_DIR: '/home/work' } }))).toEqual([])
})

test('a file is never moved over another', () => {
  const world = worldOf({ ...GUIDE, '.codex/AGENTS.md': WORDS }, 'codex')
  expect(misplacedIn(world)).toMatchObject([{ cause: 'merge', fixes: [] }])
  expect(fixOf(world).writes).toEqual([])
})

test('a file that comes only with its own folder is not said to go unread', () => {
  const world = worldOf({ '.gemini/GEMINI.md': WORDS, 'GEMINI.md': rules('the mill') }, 'gemini-cli')
  expect(misplacedIn(world)[0].message).toContain('before opening a file in `.gemini`')
  const [answer] = whyFile(new Explainer(world.place, world.agents), absolute('.gemini/GEMINI.md'))
  expect(answer).toMatchObject({ fate: 'on-read', reason: expect.stringContaining('belongs at `GEMINI.md`') })
})

test('an agent that gets nothing is told the cause', () => {
  const [nothing] = findingsIn({ '.cursor/rules/rye.md': textFor('cursor') }, 'cursor')
  expect(nothing).toMatchObject({ id: 'nothing-arrives', message: expect.stringContaining('rye.mdc') })
})

test('a skill moves with what it bundles, and a file’s links follow it', () => {
  const files = {
    ...GUIDE,
    '.claude/skill/bake/SKILL.md': BAKE,
    '.claude/skill/bake/heat.sh': 'exit\n',
    '.claude/CLAUDE.local.md': '\uFEFFRead [the notes](../notes.md).\r\n',
    'notes.md': WORDS,
  }
  expect(written(fixOf(worldOf(files, 'claude-code')).writes)).toMatchObject({
    '.claude/skills/bake/heat.sh': 'exit\n',
    'CLAUDE.local.md': '\uFEFFRead [the notes](notes.md).\r\n',
  })
})

test('the list of skills names the misplaced ones', () => {
  const { machine } = worldOf({ '~/.pi/skills/bake/SKILL.md': BAKE }, 'pi')
  expect(runTask(misplacedSkills(machine, { cwd: TOP, agents: ['pi'], strays: [] }))).toEqual([
    expect.stringContaining('belongs at `~/.pi/agent/skills/bake/SKILL.md`'),
  ])
})

test.each([
  ['.claude/notes.txt', { '.claude/notes.txt': WORDS }],
  ['.claude/claude', { '.claude/claude': WORDS }],
  ['.gemini', { '.gemini': WORDS }],
  ['.cursor/rules/keys.json', { '.cursor/rules/keys.json': '{}' }],
  ['~/.codex/auth.json', { '~/.codex/auth.json': '{}' }],
  ['CLAUDE.txt', { 'CLAUDE.txt': { link: '../private/key' }, '~/private/key': WORDS }],
  ['.claude/rule/key.txt', { '.claude/rule': { link: '../../private' }, '~/private/key.txt': WORDS }],
])('%s is no stray guidance, and stays out of the editor’s reach', (name, files) => {
  const { machine } = projectWith(files, 'claude-code')
  expect(() => requireEditable(machine, absolute(name))).toThrow('off limits to Foreword')
})

describe('memory', () => {
  const memoryOf = (folder) => `~/.claude/projects/-home-${folder}/memory/MEMORY.md`
  const rowsWith = (files) =>
    findingsIn({ ...GUIDE, ...files }, 'claude-code').map(({ severity, path }) => `${severity} ${short(path)}`)

  test('of a folder that is gone is a warning if it bore this name, and a note if it lay beside', () => {
    expect(rowsWith({ [memoryOf('code-shop')]: WORDS })).toEqual([`warning ${memoryOf('code-shop')}`])
    expect(rowsWith({ [memoryOf('stall')]: WORDS })).toEqual([`note ${memoryOf('stall')}`])
  })

  test('is left alone if its folder exists, if the project has its own, or if several would fit', () => {
    expect(rowsWith({ [memoryOf('old-stall')]: WORDS, '~/old.stall/a.txt': '' })).toEqual([])
    expect(rowsWith({ [memoryOf('stall')]: WORDS, [memoryOf('shop')]: rules('oats') })).toEqual([])
    expect(rowsWith({ [memoryOf('stall')]: WORDS, [memoryOf('cart')]: WORDS })).toEqual([])
  })
})

describe('advice', () => {
  test('names an import only if every agent of the row has imports', () => {
    const adviceFor = (ids) => findingsIn({ '.cursorrules': rules('the mill') }, ids)[0].advice
    expect(adviceFor('claude-code')).toContain('imports this one')
    expect(adviceFor('codex')).not.toContain('import')
    expect(adviceFor('claude-code,codex')).not.toContain('import')
  })

  test('names a fix only where it would write something', () => {
    function fixable(files, id) {
      const { machine } = projectWith(files, id)
      return runTask(check(machine, { project: { path: TOP }, agents: [id], triesFixes: true })).fixable
    }
    const stray = { ...GUIDE, '.claude/skill/bake/SKILL.md': BAKE }
    expect(fixable(stray, 'claude-code')).toEqual(['misplaced:move'])
    expect(fixable({ ...stray, '.claude/skills/bake/heat.sh': 'exit\n' }, 'claude-code')).toEqual([])
  })
})

describe('a move', () => {
  test('says which file it would hide, before and when it is made', () => {
    const world = worldOf({ ...GUIDE, 'CLAUDE.md.txt': WORDS }, 'claude-code')
    const warning = 'With `CLAUDE.md` there, Claude Code would no longer get `AGENTS.md`.'
    expect(misplacedIn(world)[0].message).toContain(warning)
    expect(fixOf(world).notes).toContain(warning)
  })

  test('of a skill aims anew only the links to what stays behind', () => {
    const body = (shared) => `[a](heat.md) [b](${shared}) [c](../cool/SKILL.md)\r\n`
    const files = {
      ...GUIDE,
      '.claude/skills/oven/bake/SKILL.md': skill('bake', 'Bake.', body('../shared.md')).replace(/\r?\n/g, '\r\n'),
      '.claude/skills/oven/bake/heat.md': '[b](../shared.md)\n',
      '.claude/skills/oven/cool/SKILL.md': skill('cool', 'Cool.', '[d](../bake/heat.md)\n'),
      '.claude/skills/oven/shared.md': WORDS,
    }
    expect(written(fixOf(worldOf(files, 'claude-code')).writes)).toMatchObject({
      '.claude/skills/bake/SKILL.md': expect.stringContaining(body('../oven/shared.md')),
      '.claude/skills/bake/heat.md': '[b](../oven/shared.md)\n',
      '.claude/skills/cool/SKILL.md': expect.stringContaining('(../bake/heat.md)'),
    })
  })

  test('of several rules keeps the links between them', () => {
    const [oats, rye] = ['Roll oats, then [rye](rye.md).\n', 'Grind it after [this](oats.md).\n']
    const world = worldOf({ ...GUIDE, '.claude/rule/oats.md': oats, '.claude/rule/rye.md': rye }, 'claude-code')
    expect(written(fixOf(world).writes)).toMatchObject({ '.claude/rules/oats.md': oats, '.claude/rules/rye.md': rye })
  })
})

test('`AGENT.md` beside `AGENTS.md` is reported, unless it only leads there', () => {
  const beside = (entry) => misplacedIn(worldOf({ ...GUIDE, 'AGENT.md': entry }, 'codex'))
  expect(beside(WORDS)).toMatchObject([{ cause: 'merge', other: absolute('AGENTS.md') }])
  for (const entry of [{ link: 'AGENTS.md' }, GUIDE['AGENTS.md'], '# Mill\n\nAll the rules are in AGENTS.md now.\n'])
    expect(beside(entry)).toEqual([])
})

test('a local file of an invented name is told each agent’s own, and is never moved', () => {
  const files = { ...GUIDE, 'AGENTS.local.md': WORDS }
  const world = worldOf(files, 'codex,opencode,gemini-cli')
  const message =
    'Codex does not read `AGENTS.local.md`, but would read `AGENTS.override.md`, in place of `AGENTS.md`. opencode does not read `AGENTS.local.md`.'
  expect(misplacedIn(world)).toMatchObject([{ message, fixes: [] }])
  expect(() => requireEditable(world.machine, absolute('AGENTS.local.md'))).not.toThrow()
  expect(misplacedIn(worldOf({ ...files, 'AGENTS.md': 'Also read AGENTS.local.md.\n' }, 'codex'))).toEqual([])
  expect(misplacedIn(worldOf({ ...GUIDE, 'CLAUDE.local.md': WORDS }, ALL))).toEqual([])
})

test.each(['SYSTEM.md', 'APPEND_SYSTEM.md', 'cursor/rules/rye.mdc', 'claude/rules/rye.md', 'docs/rye.instructions.md'])(
  '`why` finds text in %s',
  (name) => {
    const { place, agents } = worldOf({ ...GUIDE, [name]: WORDS }, 'pi')
    expect(whyText(new Explainer(place, agents), 'grind the rye')).toMatchObject([{ path: absolute(name) }])
  },
)

test('a file with a rule’s front matter is misplaced even if guidance links to it', () => {
  const linked = (text) => ({ 'AGENTS.md': 'See [it](.cursor/rules/rye.md).\n', '.cursor/rules/rye.md': text })
  expect(misplacedIn(worldOf(linked(textFor('cursor')), 'cursor'))).toHaveLength(1)
  expect(misplacedIn(worldOf(linked(WORDS), 'cursor'))).toEqual([])
})

test('agents that get nothing are told to move a file only if that helps them all', () => {
  const nothingFor = (ids) => findingsIn({ 'AGENT.md': rules('the mill') }, ids)[0]
  expect(nothingFor('codex')).toMatchObject({ id: 'nothing-arrives', advice: 'Move it to where it belongs.' })
  expect(nothingFor('codex').fixes).not.toEqual([])
  expect(nothingFor('codex,gemini-cli').advice).not.toContain('Move')
})

test('a stray file does not stand for the project’s guidance', () => {
  const [nothing] = findingsIn({ ...GUIDE, '.opencode/AGENTS.md': rules('the oven', 30) }, 'gemini-cli')
  expect(nothing).toMatchObject({ id: 'nothing-arrives', path: absolute('AGENTS.md') })
})
