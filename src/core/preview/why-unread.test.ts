import { expect, test } from 'vitest'
import { absolute, projectWith, rules, skill } from '../findings/findings.test-helper'
import { Explainer } from './explainer'
import { whyFile, whyText } from './why'

const WORDS = 'Grind the rye first.\n'
const GUIDE = rules('the mill')

/** The answer about a file, which must also be the answer about its text. */
function why(files, id, name, options) {
  const { place, agents } = projectWith(files, id, options)
  const explainer = new Explainer(place, agents)
  const [answer] = whyFile(explainer, absolute(name))
  expect(whyText(explainer, WORDS)).toMatchObject([{ path: absolute(name), reason: answer.reason }])
  return answer
}

test.each(['codex', 'opencode', 'pi'])('%s sends only the words of an import', (id) => {
  const { reason } = why({ 'AGENTS.md': '# Mill\n\n@notes/rye.md\n', 'notes/rye.md': WORDS }, id, 'notes/rye.md')
  expect(reason).toContain('does not expand `@notes/rye.md` in `AGENTS.md:3`')
})

test('an import in a personal file is followed up too', () => {
  const files = { '~/.codex/AGENTS.md': '@RYE.md\n', '~/.codex/RYE.md': WORDS }
  expect(why(files, 'codex', '~/.codex/RYE.md').label).toBe('import not expanded')
  expect(why(files, 'pi', '~/.codex/RYE.md').label).toBe('importer not read')
})

test('an import in a linked file is traced to the path that was tried', () => {
  const files = {
    '~/kit/AGENTS.md': 'Be kind.\n\n@./rye.md\n',
    '~/kit/rye.md': WORDS,
    '~/.gemini/GEMINI.md': { link: '../kit/AGENTS.md' },
  }
  expect(why(files, 'gemini-cli', '~/kit/rye.md').reason).toMatch(
    /leads to `~\/.gemini\/rye.md`, because it starts from the folder of the link.*Copy the file there/,
  )
})

test.each([
  ['CLAUDE.md', 'notes/Dark Rye.md', '@notes/Dark\\ Rye.md'],
  ['~/.claude/CLAUDE.md', '~/My Notes/rye.md', '@~/My\\ Notes/rye.md'],
])('in %s, the import of %s ends at the space', (importer, name, right) => {
  const { reason } = why({ [importer]: `@${name}\n`, [name]: WORDS }, 'claude-code', name)
  expect(reason).toContain(`ends at the space. Write \`${right}\``)
})

test('text in a personal file that a variable hides is found', () => {
  const name = '~/.config/opencode/AGENTS.md'
  const { reason } = why({ [name]: WORDS }, 'opencode', name, { env: { OPENCODE_CONFIG_DIR: '/home/other' } })
  expect(reason).toContain('`OPENCODE_CONFIG_DIR`')
})

test('memory of a folder that is gone is told from this folder’s', () => {
  const name = '~/.claude/projects/-home-stall/memory/MEMORY.md'
  expect(why({ [name]: WORDS }, 'claude-code', name).reason).toContain(
    '`~/stall`, which no longer exists. This folder’s is in `~/.claude/projects/-home-shop/memory`.',
  )
  expect(why({ [name]: WORDS }, 'codex', name).label).toBe('another agent’s memory')
})

test('a folder that can only be guessed from its memory is named as a guess', () => {
  const name = '~/.claude/projects/-home-old-stall/memory/MEMORY.md'
  expect(why({ [name]: WORDS }, 'claude-code', name).reason).toContain('`~/old-stall` or one spelled much like it')
})

test.each([
  ['codex', 'AGENTS.local.md', 'not for `AGENTS.local.md`'],
  ['gemini-cli', 'GEMINI.local.md', 'not for `GEMINI.local.md`'],
  ['copilot-cli', '.vscode/copilot-instructions.md', 'belongs at `.github/copilot-instructions.md`'],
  ['pi', 'SYSTEM.md', 'only as `.pi/SYSTEM.md`'],
  ['codex', '~/AGENTS.md', 'Its own personal file is `~/.codex/AGENTS.md`'],
])('for %s, the reason is about %s', (id, name, words) => {
  expect(why({ 'AGENTS.md': GUIDE, [name]: WORDS }, id, name).reason).toContain(words)
})

test('a skill in another agent’s folder is told where to go', () => {
  const name = '.agents/skills/bake/SKILL.md'
  expect(why({ [name]: skill('bake', 'Bake.', WORDS) }, 'claude-code', name).reason).toMatch(
    /in `.agents\/skills` .* go in `.claude\/skills`/,
  )
})

test('a skill of a plugin whose marketplace is unknown gets that reason', () => {
  const installPath = '/home/.claude/plugins/cache/fair/oven/2.0.0'
  const name = `${installPath}/skills/bake/SKILL.md`
  const { place, agents } = projectWith(
    {
      [name]: skill('bake'),
      '~/.claude/settings.json': JSON.stringify({ enabledPlugins: { 'oven@fair': true } }),
      '~/.claude/plugins/installed_plugins.json': JSON.stringify({
        version: 2,
        plugins: { 'oven@fair': [{ scope: 'user', installPath }] },
      }),
    },
    'claude-code',
  )
  expect(whyFile(new Explainer(place, agents), name)[0].reason).toContain('`fair`, is not registered')
})

test.each([
  ['claude-code', ['Explore', 'Plan'], 'Its sub-agents `Explore` and `Plan` do not get it.'],
  ['copilot-cli', ['task', 'explore'], 'Its sub-agents `task` and `explore` do not get it.'],
  ['shelley', 'all', 'Its sub-agents do not get it.'],
  ['codex', undefined, 'at the start.'],
])('the sub-agents of %s that go without guidance are named', (id, without, words) => {
  const { place, agents } = projectWith({ 'AGENTS.md': WORDS }, id)
  const [answer] = whyText(new Explainer(place, agents), WORDS)
  expect(answer).toMatchObject({ arrives: true, reason: expect.stringContaining(words) })
  expect(answer.subAgentsWithout).toEqual(without)
})
