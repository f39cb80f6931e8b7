import { expect, test } from 'vitest'
import { rowsOf } from './finding-rows'

const about = (name, message) => ({ path: `/home/mill/${name}`, message: message.replace('FILE', `\`${name}\``) })

test('what holds for every row is said once', () => {
  const hidden = (name, by) => about(name, `Kit never gets FILE. \`${by}\` hides it. Kit reads one file.`)
  expect(
    rowsOf([hidden('a/AGENTS.md', 'a/X.md'), hidden('b/AGENTS.md', 'X.md'), hidden('c/AGENTS.md', 'X.md')]),
  ).toEqual({
    common: 'For each file below: Kit never gets it. Kit reads one file.',
    rests: ['`a/X.md` hides it.', '`X.md` hides it.', '`X.md` hides it.'],
  })
})

test('rows that differ only in their file are left as names', () => {
  const rows = ['a. b.md', 'c.md', 'd.md'].map((name) => about(name, 'FILE is long.'))
  expect(rowsOf(rows)).toEqual({ common: 'For each file below: it is long.', rests: ['', '', ''] })
  expect(rowsOf(rows, 4).common).toBe('')
})

test('a reason stays with a first sentence that differs, and a lone row stays whole', () => {
  const rows = ['x', 'y', 'z'].map((name) => about('a.md', `Kit skips \`@${name}\`. It is gone.`))
  expect(rowsOf(rows)).toEqual({ common: '', rests: rows.map(({ message }) => message) })
  expect(rowsOf(rows.slice(2))).toEqual({ common: '', rests: [rows[2].message] })
})

test('a sentence about one of several agents does not head the group', () => {
  const message = 'Kit never gets FILE. It is long. Bo never gets FILE. It is hidden.'
  const rows = ['a.md', 'b.md', 'c.md'].map((name) => about(name, message.replaceAll('FILE', `\`${name}\``)))
  expect(rowsOf(rows)).toEqual({ common: '', rests: rows.map((row) => row.message) })
})
