// Renaming a file that others import.
import { expect, test } from 'vitest'
import { homeWith } from './skills.test-helper'

async function renaming(files, from, to, agents) {
  const world = await homeWith(files, agents)
  return { ...world, review: await world.call('files.planRename', { path: world.at(from), to }) }
}

test('the imports are rewritten in the same change, and other mentions are named', async () => {
  const claude = '\uFEFFSee @docs/style.md.\r\n`@docs/style.md` and @other/style.md\r\n'
  const files = {
    'p/CLAUDE.md': claude,
    'p/web/CLAUDE.md': '@../docs/style.md#top\n',
    'p/docs/style.md': 'Use tabs.\n',
    'p/other/style.md': 'Other.\n',
    'p/opencode.json': '{ "instructions": ["docs/style.md"] }',
  }
  const { review, apply, read, undo, has } = await renaming(files, 'p/docs/style.md', 'look.md')
  expect(review.skipped).toEqual([
    expect.stringMatching(/p\/CLAUDE.md` still mentions `style.md`/),
    expect.stringMatching(/opencode.json` still names `style.md`/),
  ])
  await apply(review)
  expect(['p/CLAUDE.md', 'p/web/CLAUDE.md', 'p/docs/look.md'].map(read)).toEqual([
    claude.replace('style', 'look'),
    '@../docs/look.md#top\n',
    'Use tabs.\n',
  ])
  await undo()
  expect([read('p/CLAUDE.md'), has('p/docs/look.md')]).toEqual([claude, false])
})

test('in another folder, its own imports still lead to their files', async () => {
  const files = { 'p/CLAUDE.md': '@./a.md\n', 'p/a.md': '@b.md @alice\n', 'p/b.md': 'B.\n' }
  const { review, apply, read } = await renaming(files, 'p/a.md', 'docs/a.md')
  await apply(review)
  expect([review.skipped, read('p/CLAUDE.md'), read('p/docs/a.md')]).toEqual([
    [],
    '@./docs/a.md\n',
    '@../b.md @alice\n',
  ])
})

test.each([
  ['p/CLAUDE.md', ['notes/b.md', 'notes/a.md']],
  ['.claude/CLAUDE.md', []],
])('a file outside any project needs confirming unless it is yours: imported by %s', async (importer, confirm) => {
  const approval = '{ "projects": { "$ROOT/home/p": { "hasClaudeMdExternalIncludesApproved": true } } }'
  const files = { '.claude.json': approval, [importer]: '@~/notes/a.md\n', 'notes/a.md': 'A.\n' }
  const { review, apply, read, at } = await renaming(files, 'notes/a.md', 'b.md')
  expect(review.confirm).toEqual(confirm.map(at))
  await apply(review)
  expect(read(importer)).toBe('@~/notes/b.md\n')
})

test('an agent that would not follow the new import is named', async () => {
  const { review } = await renaming({ 'p/CLAUDE.md': '@a.md\n', 'p/a.md': 'A.\n' }, 'p/a.md', 'a.mdx')
  expect(review.skipped).toEqual(['Claude Code will not follow an import of the new name.'])
})

test.each([
  ['p/a.md', 'local/a.md', 'which git ignores'],
  ['p/a.md', '~/elsewhere/a.md', 'off limits to Foreword'],
  ['p/AGENTS.md', 'run.sh', 'off limits to Foreword'],
])('%s cannot become %s', async (from, to, why) => {
  const files = { 'p/CLAUDE.md': '@a.md\n', 'p/a.md': 'A.\n', 'p/AGENTS.md': 'B.\n', 'p/.gitignore': 'local/\n' }
  await expect(renaming(files, from, to)).rejects.toThrow(why)
})
