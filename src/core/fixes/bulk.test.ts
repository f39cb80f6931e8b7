import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { projectWith, utf16, written } from '../findings/findings.test-helper'
import { auditOf } from '../findings/target'
import { planBulkEdit } from './bulk'

const ADD = { kind: 'add-section', text: '## Tests\r\nRun them.' }
const SECTION = '## Tests\nRun them.\n'

function plan(files, edit) {
  const { place, machine, target } = projectWith(files, 'codex')
  const { writes, notes } = planBulkEdit(place.files, runTask(auditOf(machine, target)).index, edit)
  return { ...written(writes), ...(notes.length > 0 && { notes }) }
}

test('a section goes in each copy at the top, with its own line ends', () => {
  const files = { 'AGENTS.md': 'A.', 'CLAUDE.md': '\uFEFFC.\r\n', 'CLAUDE.local.md': 'L.', 'web/AGENTS.md': 'W.' }
  expect(plan(files, ADD)).toEqual({
    'AGENTS.md': `A.\n\n${SECTION}`,
    'CLAUDE.md': '\uFEFFC.\r\n\r\n## Tests\r\nRun them.\r\n',
  })
})

test('a file that links to another or imports it does not get the section again', () => {
  const files = { 'AGENTS.md': 'A.\n', 'CLAUDE.md': '@AGENTS.md\n\nBe brief.\n', 'GEMINI.md': { link: 'AGENTS.md' } }
  expect(plan(files, ADD)).toEqual({ 'AGENTS.md': `A.\n\n${SECTION}` })
})

test('a stub for a file elsewhere gets it, and a project with no guidance gets a file', () => {
  expect(plan({ 'CLAUDE.md': '@docs/a.md\n', 'docs/a.md': 'A.' }, ADD)).toEqual({
    'CLAUDE.md': `@docs/a.md\n\n${SECTION}`,
  })
  expect(plan({}, ADD)).toEqual({ 'AGENTS.md': SECTION })
})

test('a section that is there already is not added', () => {
  expect(plan({ 'AGENTS.md': `A.\n\n${SECTION}` }, ADD)).toEqual({})
})

test('text is replaced as typed, in guidance and its imports only', () => {
  const files = {
    'AGENTS.md': 'npm (x)\r\n@a.md\r\n',
    'a.md': 'npm (x) npm (x)',
    'web/AGENTS.md': 'Nothing.',
    'fixtures/AGENTS.md': 'npm (x)',
    'README.md': 'npm (x)',
  }
  expect(plan(files, { kind: 'replace', find: 'npm (x)', replacement: '$&' })).toEqual({
    'AGENTS.md': '$&\r\n@a.md\r\n',
    'a.md': '$& $&',
  })
})

test('a file in another encoding, or outside the project, is left alone and named', () => {
  expect(plan({ 'AGENTS.md': utf16('A.') }, ADD)).toEqual({ notes: [expect.stringContaining('not saved as UTF-8')] })
  expect(plan({ 'AGENTS.md': { link: '../a.md' }, '~/a.md': 'A.' }, ADD)).toEqual({
    notes: ['`/home/a.md` lies outside the project, and is left alone.'],
  })
})

test('an empty edit is refused', () => {
  expect(() => plan({}, { kind: 'replace', find: '', replacement: 'a' })).toThrow('Give the text to find.')
  expect(() => plan({}, { kind: 'add-section', text: ' ' })).toThrow('Give the text to add.')
})
