import { win32 } from 'node:path'
import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { codex } from '.'

const USER = '/home/.codex/config.toml'
const PROJECT = '/home/shop/.codex/config.toml'
const shop = repository('/home/shop')
const trust = (level, folder = '/home/shop') => `[projects.'${folder}']\ntrust_level = "${level}"\n`
const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)
const runIn = (tree, options) => new Run(placeIn({ ...shop, ...tree }, options), 'Codex')

test('a cut names the setting, and a file past the limit is dropped whole', () => {
  const tree = { ...shop, [USER]: 'project_doc_max_bytes = 4', '/home/shop/AGENTS.md': 'one\ntwo\n' }
  const preview = previewOf(codex, { ...tree, '/home/shop/a/AGENTS.md': 'three' }, { cwd: '/home/shop/a' })
  expect(preview.source('/home/shop/AGENTS.md')).toMatchObject({ fate: 'cut', lost: { from: 2, to: 2 } })
  expect(preview.source('/home/shop/a/AGENTS.md')).toMatchObject({
    label: 'dropped whole',
    reason: expect.stringContaining('`project_doc_max_bytes`, which is 4 as set in `~/.codex/config.toml`'),
  })
  expect(preview.limits).toEqual([{ used: 13, max: 4, unit: 'bytes' }])
})

test('a file that is blank as far as the limit costs nothing', () => {
  const tree = { ...shop, [USER]: 'project_doc_max_bytes = 3', '/home/shop/AGENTS.md': '    late' }
  const preview = previewOf(codex, { ...tree, '/home/shop/a/AGENTS.md': 'abc' }, { cwd: '/home/shop/a' })
  expect(preview.preamble).toContain('<INSTRUCTIONS>\nabc\n')
  expect(preview.source('/home/shop/AGENTS.md').fate).toBe('cut')
})

test('the system config lies beneath the user’s, which may start with a byte-order mark', () => {
  const { preamble } = previewOf(codex, {
    '/etc/codex/config.toml': 'project_doc_max_bytes = 1\nproject_doc_fallback_filenames = ["TEAM.md"]',
    [USER]: '\uFEFFproject_doc_max_bytes = 2',
    '/home/shop/TEAM.md': 'abc',
  })
  expect(preamble).toContain('\nab\n')
})

test.each([
  [{ [USER]: '= =' }, {}],
  [{ [USER]: 'profile = "work"' }, {}],
  [{ [USER]: 'project_doc_max_bytes = "many"' }, {}],
  [{ [USER]: trust('trusted'), [PROJECT]: '= =' }, {}],
  [{}, { CODEX_HOME: '/nowhere' }],
])('warns that Codex will not start with %j and %j', (tree, env) => {
  const preview = previewOf(codex, { ...tree, '/home/shop/AGENTS.md': 'Rule' }, { env })
  expect(warnings(preview)).toEqual([expect.stringContaining('refuses to start')])
  expect(preview.preamble).toContain('Rule')
})

test('a project config waits for trust, and an untrusted project loses its guidance too', () => {
  const tree = { ...shop, [PROJECT]: '= =', '/home/shop/AGENTS.md': 'Rule' }
  const undecided = previewOf(codex, tree)
  expect(undecided.source(PROJECT).problem).toBe('untrusted')
  expect(warnings(undecided)).toEqual([expect.stringContaining('if you trust')])
  const refused = previewOf(codex, { ...tree, [USER]: trust('untrusted') })
  expect(refused.source('/home/shop/AGENTS.md').reason).toContain('marks `~/shop` as untrusted')
  expect(warnings(refused)).toEqual([])
})

test('the user config is not taken for a project’s in the home folder', () => {
  expect(warnings(previewOf(codex, { [USER]: '' }, { cwd: '/home' }))).toEqual([])
})

test('says why it passes over a file', () => {
  const tree = { '/work/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]' }
  const look = new AgentView(codex, placeIn(tree, { env: { CODEX_HOME: '/work' } }))
  expect(look.verdictOn('/home/.codex/AGENTS.md', true).reason).toContain('`CODEX_HOME`')
  expect(look.verdictOn('/home/shop/CLAUDE.md').reason).toContain('`project_doc_fallback_filenames`')
  expect(look.verdictOn('/home/shop/a/TEAM.md').label).toBe('in a subfolder')
  expect(look.verdictOn('/home/shop/team.md').problem).toBe('letter-case')
})

test('Windows paths, on a disk that ignores case', () => {
  const preview = previewOf(
    codex,
    {
      ...repository('C:\\Shop', win32),
      'C:\\me\\.codex\\config.toml': trust('trusted', 'c:\\shop'),
      'C:\\Shop\\.codex\\config.toml': 'project_doc_max_bytes = 2',
      'C:\\Shop\\agents.md': 'abc',
      'C:\\Shop\\.agents\\skills\\a\\SKILL.md': '---\ndescription: A\n---',
    },
    { platform: 'win32', home: 'C:\\me', cwd: 'C:\\Shop', ignoresCase: true },
  )
  expect(preview.preamble).toBe('# AGENTS.md instructions for C:\\Shop\n\n<INSTRUCTIONS>\nab\n</INSTRUCTIONS>')
  expect(preview.skills).toMatchObject([{ entry: '- a: (file: r1/a/SKILL.md)' }])
})

test('a new fallback name keeps those of a weaker file', () => {
  const run = runIn({ [USER]: `project_doc_fallback_filenames = ["TEAM.md"]\n${trust('trusted')}` })
  const readName = (name, scope) => codex.remedies.readName(run, name, scope)
  expect(readName('CLAUDE.md', 'personal')).toMatchObject({ path: USER, action: 'append', value: 'CLAUDE.md' })
  expect(readName('B.md', 'project')).toMatchObject({ path: PROJECT, action: 'set', value: ['TEAM.md', 'B.md'] })
  expect(readName('TEAM.md', 'personal')).toBeUndefined()
  expect(readName('.github/rules.md', 'personal')).toBeUndefined()
})

test('the limit is raised only in a file that would take effect', () => {
  const fileFor = (run, scope) => codex.remedies.raiseLimit(run, 65_536, scope)?.path
  expect(fileFor(runIn({}), 'personal')).toBe(USER)
  expect(fileFor(runIn({}), 'project')).toBeUndefined()
  const deeper = '/home/shop/a/.codex/config.toml'
  const run = runIn({ [USER]: trust('trusted'), [deeper]: 'project_doc_max_bytes = 1' }, { cwd: '/home/shop/a' })
  expect(fileFor(run, 'personal')).toBeUndefined()
  expect(fileFor(run, 'project')).toBe(deeper)
})

test.each([
  ['C:\\ProgramData', {}],
  ['D:\\data', { ProgramData: 'D:\\data' }],
])('on Windows the system config lies in %s', (folder, env) => {
  const tree = { [`${folder}\\OpenAI\\Codex\\config.toml`]: 'project_doc_max_bytes = 2', 'C:\\shop\\AGENTS.md': 'abc' }
  const { preamble } = previewOf(codex, tree, { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me', env })
  expect(preamble).toContain('\nab\n')
})
