import { expect, test } from 'vitest'
import { arrange } from './rows'

const project = (path, tokens, more = {}) => ({
  path,
  pinned: more.pinned ?? false,
  summary: { cells: { codex: { startup: { total: tokens } } }, worktreeOf: more.of },
})
const projects = [
  project('/b', 5),
  project('/a-fix', 9, { of: '/b' }),
  project('/c', 1, { pinned: true }),
  project('/d', 7),
]
const names = (rows) => rows.map(({ name, isNested }) => (isNested ? `> ${name}` : name))

test('pinned projects come first, and worktrees follow their repository in any order', () => {
  expect(names(arrange(projects, '', { by: 'name', isDescending: false }))).toEqual(['c', 'b', '> a-fix', 'd'])
  expect(names(arrange(projects, '', { by: 'codex', isDescending: true }))).toEqual(['c', 'd', 'b', '> a-fix'])
})

test('a worktree stands alone when the filter hides its repository', () => {
  expect(names(arrange(projects, 'FIX', { by: 'name', isDescending: false }))).toEqual(['a-fix'])
})
