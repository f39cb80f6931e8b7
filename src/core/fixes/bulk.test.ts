import { expect, test } from 'vitest'
import { runTask } from '../base/task'
import { projectWith, utf16, written } from '../findings/findings.test-helper'
import { planBulk } from './bulk'

const ADD = { kind: 'add-section', text: '## Tests\r\nRun them.' }
const SECTION = '## Tests\nRun them.\n'

function planFor(files, edit, ids, projects = ['shop']) {
  const { machine } = projectWith(files, ids)
  const targets = projects.map((name) => ({
    target: { project: { path: `/home/${name}` }, agents: ids.split(',') },
    isReadOnly: name === 'locked',
  }))
  return runTask(planBulk(machine, { edit, targets }))
}

function plan(files, edit, ids = 'claude-code,codex') {
  const { writes, skipped } = planFor(files, edit, ids)
  return { ...written(writes), ...(skipped.length > 0 && { skipped }) }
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
  expect(plan({ 'CLAUDE.md': '@docs/a.md\n', 'docs/a.md': 'A.' }, ADD, 'claude-code')).toEqual({
    'CLAUDE.md': `@docs/a.md\n\n${SECTION}`,
  })
  expect(plan({}, ADD)).toEqual({ 'AGENTS.md': SECTION })
})

test.each([SECTION, '### tests\nOthers.\n', 'Tests\r\n-----\r\n'])(
  'a section that is there already is not added: %j',
  (old) => {
    expect(plan({ 'AGENTS.md': `A.\n\n${old}` }, ADD)).toEqual({
      skipped: ['In `shop`, `AGENTS.md` has that section already, and is left alone.'],
    })
  },
)

test('each of several sections counts, and a heading below them does not', () => {
  const edit = { kind: 'add-section', text: '## Style\n\n### Examples\n\n## Tests\nRun them.' }
  expect(Object.keys(plan({ 'AGENTS.md': '## Tests\nOld.\n' }, edit))).toEqual(['skipped'])
  expect(Object.keys(plan({ 'AGENTS.md': '## Examples\nOld.\n' }, edit))).toEqual(['AGENTS.md'])
})

test('a project inside another gets a section once, and its text is replaced once', () => {
  const files = { 'AGENTS.md': 'Top: npm.\n', 'web/AGENTS.md': 'Web: npm.\n' }
  const edited = (edit) => written(planFor(files, edit, 'codex', ['shop/web', 'shop']).writes)
  expect(edited(ADD)).toEqual({ 'AGENTS.md': `Top: npm.\n\n${SECTION}` })
  expect(edited({ kind: 'replace', find: 'npm', replacement: 'pnpm' })).toEqual({
    'AGENTS.md': 'Top: pnpm.\n',
    'web/AGENTS.md': 'Web: pnpm.\n',
  })
})

test('those who lack a section that others have still get it', () => {
  expect(plan({ 'AGENTS.md': SECTION, 'CLAUDE.md': 'C.\n' }, ADD)).toMatchObject({ 'CLAUDE.md': `C.\n\n${SECTION}` })
})

test('it goes to one of two files that an agent reads, and to none that nobody reads', () => {
  const files = { 'AGENTS.md': 'A.\n', 'CLAUDE.md': 'C.\n', '.github/workflows/AGENTS.md': 'W.\n' }
  expect(plan(files, ADD, 'codex,copilot-cli')).toEqual({ 'AGENTS.md': `A.\n\n${SECTION}` })
  expect(plan(files, ADD, 'claude-code,codex,copilot-cli')).toEqual({
    'AGENTS.md': `A.\n\n${SECTION}`,
    skipped: [expect.stringContaining('Claude Code will not get the section')],
  })
})

test('it never goes to a file that git ignores', () => {
  expect(plan({ 'AGENTS.md': 'A.\n', 'CLAUDE.md': 'C.\n', '.gitignore': 'CLAUDE.md\n' }, ADD)).toEqual({
    'AGENTS.md': `A.\n\n${SECTION}`,
    skipped: [
      expect.stringContaining('`CLAUDE.md` is ignored by git'),
      expect.stringContaining('Claude Code will not'),
    ],
  })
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

test('a file in another encoding, or outside the project, gets no section', () => {
  const nobody = expect.stringContaining('will not get the section')
  expect(plan({ 'AGENTS.md': utf16('A.') }, ADD)).toEqual({ skipped: [expect.stringContaining('UTF-8'), nobody] })
  expect(plan({ 'AGENTS.md': { link: '../a.md' }, '~/a.md': 'A.' }, ADD)).toEqual({
    skipped: [expect.stringContaining('lies outside the project'), nobody],
  })
})

test('the summary counts the projects that change, and each other one is named', () => {
  const files = {
    'AGENTS.md': 'npm',
    '~/other/AGENTS.md': 'yarn',
    '~/locked/AGENTS.md': 'npm',
    '~/wide/AGENTS.md': utf16('npm'),
    '~/linked/AGENTS.md': { link: '../a.md' },
    '~/a.md': 'npm',
  }
  const projects = ['other', 'locked', 'gone', 'wide', 'linked', 'shop']
  expect(planFor(files, { kind: 'replace', find: 'npm', replacement: 'bun' }, 'codex', projects)).toMatchObject({
    summary: 'Replace text in 1 project',
    writes: [{ path: '/home/shop/AGENTS.md' }],
    skipped: [
      '`other` has no match.',
      '`locked` is read-only, and is left alone.',
      '`gone` is missing, and is left alone.',
      'In `wide`, `AGENTS.md` is not saved as UTF-8, and is left alone.',
      'In `linked`, `~/a.md` lies outside the project, and is left alone.',
    ],
  })
})

test('an empty edit is refused', () => {
  expect(() => plan({}, { kind: 'replace', find: '', replacement: 'a' })).toThrow('Give the text to find.')
  expect(() => plan({}, { kind: 'add-section', text: ' ' })).toThrow('Give the text to add.')
})
