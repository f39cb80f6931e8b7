import { expect, test } from 'vitest'
import { agentById } from '../agents/select'
import { placeIn, repository } from './preview.test-helper'
import { previewsOf } from './previews'

const words = (text) => text.match(/\S+/g)?.length ?? 0
function previewFor(id, files) {
  const entries = Object.entries(files).map(([at, entry]) => [at[0] === '/' ? at : `/home/shop/${at}`, entry])
  const place = placeIn({ ...repository('/home/shop'), ...Object.fromEntries(entries) })
  return previewsOf(place, [agentById(id)], undefined, words)[0]
}
const front = (lines, body = 'One two three.\n') => `---\n${lines}\n---\n${body}`
const SKILL = { '.agents/skills/bake/SKILL.md': front('name: bake\ndescription: For bread') }

test('Cursor’s estimate is of what always applies, and of descriptions', () => {
  const preview = previewFor('cursor', {
    ...SKILL,
    '.claude/skills': { link: '../.agents/skills' },
    'AGENTS.md': 'One two.',
    '.cursorrules': { link: 'AGENTS.md' },
    '/home/.cursor/rules/me.mdc': front('alwaysApply: true'),
    '.cursor/rules/asked.mdc': front('description: Ovens'),
    '.cursor/rules/scoped.mdc': front('globs: *.py'),
    '.cursor/rules/manual.mdc': 'Only when named.',
  })
  expect(preview).toMatchObject({
    preamble: '',
    tokens: 6,
    cost: { skills: 3 },
    startup: { isRough: true, total: 9, parts: { projectGuidance: 3, personalGuidance: 3, skills: 3 } },
  })
  expect(preview.context.find(({ name }) => name.endsWith('asked.mdc'))).toMatchObject({ state: 'offered', tokens: 1 })
})

test('Antigravity’s has includes, and not what is cut or dropped', () => {
  const { startup } = previewFor('antigravity', {
    'AGENTS.md': `${'x'.repeat(99)}\n`.repeat(300),
    '.agents/rules/on.md': front('trigger: always_on', 'See @[more](../../more.md)'),
    '.agents/rules/dropped.md': 'No trigger.',
    'more.md': front('title: More'),
  })
  expect(startup).toMatchObject({ isRough: true, total: 240 + 1 + 3 })
})

test('an agent with exact text is not rough', () => {
  expect(previewFor('codex', { 'AGENTS.md': 'One.' }).startup).not.toHaveProperty('isRough')
})
