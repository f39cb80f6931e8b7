import { expect, test } from 'vitest'
import { nodesOf, rowAfter, rowsOf } from './tree-rows'

const files = ['a/b/c/AGENTS.md', 'a/b/AGENTS.md', 'web/deep/AGENTS.md', 'CLAUDE.md', 'AGENTS.md']
const nodes = nodesOf(
  'p',
  files.map((path) => ({ path, parts: path.split('/') })),
  '/',
)
const rows = rowsOf(nodes, () => true)

test('files come before folders, and a folder of one thing shares its row', () => {
  expect(rows.map(({ level, name }) => `${level} ${name}`)).toEqual([
    '1 AGENTS.md',
    '1 CLAUDE.md',
    '1 a/b',
    '2 AGENTS.md',
    '2 c/AGENTS.md',
    '1 web/deep/AGENTS.md',
  ])
  expect(rowsOf(nodes, () => false)).toHaveLength(4)
})

test.each([
  [0, 'ArrowUp', '', 0],
  [0, 'End', '', 5],
  [2, 'ArrowRight', '', 3],
  [4, 'ArrowLeft', '', 2],
  [0, 'ArrowLeft', '', -1],
  [5, 'c', 'c', 1],
  [1, 'l', 'cl', 1],
  [1, 'Tab', '', -1],
])('from row %i, %s with “%s” typed goes to row %i', (from, key, typed, to) => {
  expect(rows.indexOf(rowAfter(rows, from, key, typed))).toBe(to)
})
