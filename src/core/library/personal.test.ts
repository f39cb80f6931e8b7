import { expect, test } from 'vitest'
import { selectAgents } from '../agents/select'
import { ALL } from '../findings/findings.test-helper'
import { AgentView } from '../preview/agent-view'
import { nowhere } from '../projects/personal'
import { marked, shop } from './library.test-helper'
import { personalReach } from './personal'

const MINE = '# Me\n\n- Be brief.\n'
const LIBRARY = { '~/lib/personal.md': MINE }

/** By agent, how often the words are in the text that it sends. */
function times(world, ids, words) {
  function sent(agent) {
    const view = new AgentView(agent, nowhere(world.machine()))
    const texts = view.sources().flatMap(({ fate, path }) => (fate === 'sent' ? world.text(path) : []))
    return agent.unknown?.includes('text') ? texts.join() : view.guidance.preamble.value
  }
  return Object.fromEntries(
    selectAgents(ids.split(',')).map((agent) => [agent.id, sent(agent).split(words).length - 1]),
  )
}

test.each(ALL.split(',').filter((id) => id !== 'cursor'))('%s gets the rules once on a new machine', (id) => {
  const world = shop(LIBRARY, id)
  expect(world.personal().said).toEqual([])
  expect(times(world, id, 'Be brief')).toEqual({ [id]: 1 })
  expect(world.personal().files).toEqual({})
})

test('with every agent, each that has a file gets them once', () => {
  const world = shop(LIBRARY, ALL)
  expect(world.personal().said).toEqual([])
  const odd = Object.entries(times(world, ALL, 'Be brief')).filter(([, count]) => count !== 1)
  expect(odd).toEqual([['cursor', 0]])
  expect(world.personal().files).toEqual({})
})

test('a file that two agents read is written once, and no new file hides it', () => {
  const ids = 'opencode,claude-code'
  const world = shop({ ...LIBRARY, '~/.claude/CLAUDE.md': 'Old.\n' }, ids)
  expect(world.personal().files).toEqual({ '~/.claude/CLAUDE.md': `Old.\n\n${marked(MINE, MINE, 'personal')}` })
})

test.each([
  ['claude-code,opencode', {}],
  ['opencode,claude-code', {}],
  ['claude-code,opencode', { '~/.claude/CLAUDE.md': 'Old.\n' }],
])('one agent’s rules reach it alone (%#)', (ids, files) => {
  const world = shop({ ...LIBRARY, '~/lib/personal.claude-code.md': 'Only you.\n', ...files }, ids)
  const before = times(world, ids, 'Old.')
  expect(world.personal().said).toEqual([])
  expect(times(world, ids, 'Be brief')).toEqual({ 'claude-code': 1, opencode: 1 })
  expect(times(world, ids, 'Only you')).toEqual({ 'claude-code': 1, opencode: 0 })
  expect(times(world, ids, 'Old.')).toEqual(before)
})

test('rules for one agent can come later', () => {
  const ids = 'claude-code,opencode'
  const world = shop(LIBRARY, ids)
  world.personal()
  world.write('~/lib/personal.opencode.md', 'Only you.\n')
  expect(world.personal().said).toEqual([])
  expect(times(world, ids, 'Be brief')).toEqual({ 'claude-code': 1, opencode: 1 })
  expect(times(world, ids, 'Only you')).toEqual({ 'claude-code': 0, opencode: 1 })
})

test('where alone is impossible, it says so', () => {
  const linked = { '~/.codex/AGENTS.md': 'Old.\n', '~/.gemini/GEMINI.md': { link: '../.codex/AGENTS.md' } }
  const world = shop({ '~/lib/personal.codex.md': 'Only you.\n', ...linked }, 'codex,gemini-cli')
  expect(world.personal().said).toEqual([expect.stringContaining('Gemini CLI gets `personal.codex` too')])
})

test('a file that is the library’s own is not written, and a copy of it is adopted', () => {
  const world = shop({ ...LIBRARY, '~/.claude/CLAUDE.md': { link: '../lib/personal.md' }, '~/.codex/AGENTS.md': MINE })
  expect(world.personal().files).toEqual({ '~/.codex/AGENTS.md': marked(MINE, MINE, 'personal') })
})

test.each([['@~/lib/personal.md\n'], [{ link: '../lib/personal.md' }]])(
  'a file that only leads to the rules may be hidden (%#)',
  (entry) => {
    const ids = 'claude-code,opencode'
    const world = shop({ ...LIBRARY, '~/lib/personal.opencode.md': 'Only you.\n', '~/.claude/CLAUDE.md': entry }, ids)
    expect(world.personal().said).toEqual([])
    expect(times(world, ids, 'Be brief')).toEqual({ 'claude-code': 1, opencode: 1 })
    expect(times(world, ids, 'Only you')).toEqual({ 'claude-code': 0, opencode: 1 })
  },
)

test('imports are written out once each, and stay imports when an edit is sent back', () => {
  const own = 'First.\n\n@parts/style.md\n\nSee @parts/git.md, `@code.md`, @nowhere.md and @~/key.\n'
  const parts = { '~/lib/parts/style.md': 'Style.\n@../personal.md\n', '~/lib/parts/git.md': 'Git.', '~/key': 'Key.' }
  const world = shop({ '~/lib/personal.md': own, ...parts }, 'codex')
  const whole = 'First.\n\nStyle.\n\nSee parts/git.md, `@code.md`, @nowhere.md and @~/key.\n\nGit.\n'
  expect(world.personal().files).toEqual({ '~/.codex/AGENTS.md': marked(whole, whole, 'personal') })
  expect(world.library().notes).toHaveLength(2)

  const send = (from, to) => {
    world.write('~/.codex/AGENTS.md', world.text('~/.codex/AGENTS.md').replace(from, to))
    return world.plan({ kind: 'send-section-back', copy: world.copies()[0], bases: {} })
  }
  expect(send('First', 'Second').files['~/lib/personal.md']).toBe(own.replace('First', 'Second'))
  expect(world.rows()).toMatchObject([{ state: 'current' }])
  expect(() => send('Style', 'Taste')).toThrow('Make it in the imported file')
})

test('Cursor’s are to be pasted, and a project’s marker gets none', () => {
  const world = shop(
    { ...LIBRARY, '~/lib/personal.cursor.md': 'Yours.\n', 'AGENTS.md': marked('', '', 'personal') },
    'cursor',
  )
  expect(world.personal().files).toEqual({})
  expect(personalReach(world.machine(), world.library(), ['cursor'])).toMatchObject([
    { problems: [], paste: { text: `${MINE}\nYours.\n`, where: expect.stringContaining('User Rules') } },
  ])
})

test('an import that holds a secret, or the rules themselves, is not written out', () => {
  const rules = 'Be brief.\n@~/notes.txt\n@~/.codex/AGENTS.md\n'
  const token = `ghp_${'aB3dE9fG1hJ7'.repeat(3)}`
  const { personal, library, text } = shop({ '/home/lib/personal.md': rules, '~/notes.txt': `${token}\n` }, 'codex')
  personal()
  expect(text('~/.codex/AGENTS.md')).toBe(marked(rules, rules, 'personal'))
  expect(personal().files).toEqual({})
  expect(library().notes).toEqual([expect.stringContaining('a secret'), expect.stringContaining('the markers')])
})

test('an agent that reads an imported file by itself is named', () => {
  const { personal } = shop({
    '/home/lib/personal.md': 'Be brief.\n@~/.claude/CLAUDE.md\n',
    '~/.claude/CLAUDE.md': 'Mine.\n',
  })
  expect(personal().said).toEqual([expect.stringMatching(/^Claude Code gets .*CLAUDE.md` twice/)])
})
