import { win32 } from 'node:path'
import { expect, test } from 'vitest'
import { agentById } from '../agents/select'
import { runTask } from '../base/task'
import { repository } from '../preview/preview.test-helper'
import { findRepositories } from './find'
import { indexIn } from './project.test-helper'
import { cellOf } from './summary'
import { Visitor } from './visitor'

const kinds = (index) =>
  Object.fromEntries(index.files.map(({ path, kind }) => [path.slice(index.path.length + 1), kind]))

test('guidance, rules, imports and skills are indexed, and dependencies and build output are not', () => {
  const { index } = indexIn({
    '/home/shop/.gitignore': 'CLAUDE.local.md\n',
    '/home/shop/CLAUDE.local.md': 'See @docs/style.md, not `@docs/code.md`, me@docs/mail.md or @../secret.md.',
    '/home/shop/docs/style.md': '\uFEFF@deeper.txt\r\n',
    '/home/shop/docs/deeper.txt': '@style.md',
    '/home/shop/docs/code.md': '',
    '/home/shop/docs/mail.md': '',
    '/home/secret.md': '',
    '/home/shop/web/agents.md': '',
    '/home/shop/.claude/rules/a/b.md': '',
    '/home/shop/.claude/skills/build/SKILL.md': '',
    '/home/shop/node_modules/x/AGENTS.md': '',
    '/home/shop/web/dist/AGENTS.md': '',
    '/home/shop/.venv/AGENTS.md': '',
  })
  expect(kinds(index)).toEqual({
    'CLAUDE.local.md': 'guidance',
    'web/agents.md': 'guidance',
    '.claude/rules/a/b.md': 'rule',
    '.claude/skills/build/SKILL.md': 'skill',
    'docs/style.md': 'import',
    'docs/deeper.txt': 'import',
  })
  expect(index.folders).toEqual(['/home/shop', '/home/shop/web'])
})

test('linked skill folders are followed, and loops end', () => {
  const { index } = indexIn({
    '/home/shop/.claude/skills': { link: '../.agents/skills' },
    '/home/shop/.agents/skills/lint': { link: '/home/shared/lint' },
    '/home/shop/.agents/skills/loop': { link: '..' },
    '/home/shared/lint/SKILL.md': '',
  })
  expect(
    index.files.filter(({ path }) => !path.includes('loop')).map(({ path, realPath }) => [path, realPath]),
  ).toEqual([
    ['/home/shop/.agents/skills/lint/SKILL.md', '/home/shared/lint/SKILL.md'],
    ['/home/shop/.claude/skills/lint/SKILL.md', '/home/shared/lint/SKILL.md'],
  ])
})

test('fixtures, bundled files, inner worktrees and excluded folders make no place to start', () => {
  const { index } = indexIn(
    {
      '/home/shop/test/fixtures/AGENTS.md': '',
      '/home/shop/skills/pdf/SKILL.md': '',
      '/home/shop/skills/pdf/AGENTS.md': '',
      '/home/shop/fix/.git': 'gitdir: /home/shop/.git/worktrees/fix',
      ...repository('/home/shop'),
      '/home/shop/.git/worktrees/fix/HEAD': 'ref: refs/heads/fix',
      '/home/shop/.git/worktrees/fix/commondir': '../..',
      '/home/shop/fix/AGENTS.md': '',
      '/home/shop/old/AGENTS.md': '',
    },
    { exclude: ['old'] },
  )
  expect(index.folders).toEqual(['/home/shop'])
  expect(Object.keys(kinds(index))).toEqual(['skills/pdf/AGENTS.md', 'skills/pdf/SKILL.md', 'test/fixtures/AGENTS.md'])
})

test('Windows paths are indexed', () => {
  const tree = { ...repository('C:\\shop', win32), 'C:\\shop\\web\\.claude\\rules\\a.md': '' }
  const { index } = indexIn(tree, { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me' })
  expect(index).toMatchObject({ branch: 'main', folders: ['C:\\shop', 'C:\\shop\\web'] })
})

test('a cell counts personal text apart, and sees a cut that happens only in a subfolder', () => {
  const { index, place } = indexIn({
    ...repository('/home/shop'),
    '/home/.nimlet/AGENTS.md': 'Mine.',
    '/home/shop/GEMINI.md': 'Theirs.',
    '/home/shop/web/AGENTS.md': 'x'.repeat(70_000),
  })
  const cell = (id) => runTask(cellOf(new Visitor(agentById(id), place), index, (text) => text.length))
  expect(cell('nimlet')).toMatchObject({ tokens: 0, personalTokens: 5, reached: 1, cutIn: '/home/shop/web' })
  expect(cell('nimlet').startup.parts).toMatchObject({ projectGuidance: 0, personalGuidance: 5 })
  expect(cell('luxe')).toMatchObject({ tokens: 0, personalTokens: 0 })
})

test('repositories are found, but not those inside another or among dependencies', () => {
  const tops = ['/home/shop/a', '/home/shop/a/inner', '/home/shop/b/build', '/home/shop/node_modules/c']
  const { place } = indexIn(Object.assign({}, ...tops.map((top) => repository(top))))
  expect(runTask(findRepositories(place.machine.disk, place.path, '/home/shop'))).toEqual([tops[0], tops[2]])
})

test('a search of the usual folders lists no private one', () => {
  const tops = ['/home/Code/team/a', '/home/dotfiles', '/home/Documents/b', '/home/misc/c']
  const { place } = indexIn(Object.assign({}, ...tops.map((top) => repository(top))))
  const listed = []
  const disk = { scan: (folder) => listed.push(folder) && place.machine.disk.scan(folder) }
  expect(runTask(findRepositories(disk, place.path, '/home', undefined, true))).toEqual(tops.slice(0, 2))
  expect(listed).not.toContain('/home/Documents')
  expect(runTask(findRepositories(disk, place.path, '/home'))).toEqual(tops.toSorted())
})
