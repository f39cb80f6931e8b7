import { win32 } from 'node:path'
import { describe, expect, test } from 'vitest'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { copilotCli } from '.'
import { matchesPattern } from './patterns'

const inShop = (files) => ({
  ...repository('/home/shop'),
  ...Object.fromEntries(Object.entries(files).map(([at, entry]) => [at[0] === '/' ? at : `/home/shop/${at}`, entry])),
})
const shop = (files, options) => previewOf(copilotCli, inShop(files), options)
const block = (text) => `<custom_instruction>\n${text}\n</custom_instruction>`
const imported = ({ preamble }) => [...preamble.matchAll(/source="\/home\/shop\/([^"]*)">/g)].map(([, name]) => name)
const labels = ({ onRead }) => [...onRead.matchAll(/instructions from (.*)\. Apply/g)].map(([, label]) => label)
const warnings = ({ caveats }) => caveats.filter(({ level }) => level === 'warning').map(({ text }) => text)
const rule = (applyTo) => `---\napplyTo: ${applyTo}\n---\nRule.\n`

describe('main files', () => {
  test('of several spellings, the first that can be read wins', () => {
    const preview = shop({ 'AGENTS.md': { link: 'gone' }, 'agents.md': 'lower', 'Agents.md': 'mixed' })
    expect(preview.preamble).toBe(block('mixed'))
    expect(preview.source('/home/shop/AGENTS.md').problem).toBe('dangling')
    expect(preview.source('/home/shop/agents.md')).toMatchObject({ fate: 'hidden', other: '/home/shop/Agents.md' })
  })

  test('a copy and an ignored name each get their reason', () => {
    const preview = shop({ 'AGENTS.md': 'A', 'CLAUDE.md': '\u200BA', '.claude/CLAUDE.md': 'C' })
    expect(preview.source('/home/shop/CLAUDE.md').label).toBe('copy of AGENTS.md')
    expect(preview.source('/home/shop/.claude/CLAUDE.md').label).toBe('ignored here')
  })

  test('XDG_CONFIG_HOME supplies the personal file only when nothing else does', () => {
    const files = { '/xdg/.copilot/copilot-instructions.md': 'Old' }
    const env = { XDG_CONFIG_HOME: '/xdg' }
    expect(shop(files, { env }).preamble).toBe(block('Old'))
    expect(shop({ ...files, '/home/.copilot/copilot-instructions.md': 'New' }, { env }).preamble).toBe(block('New'))
    expect(shop(files, { env: { ...env, COPILOT_HOME: '/alt' } }).preamble).toBe('')
  })

  test.each([
    ['/home/.copilot/copilot-instructions.md', 'COPILOT_HOME is set'],
    ['/home/shop/a/.claude/rules/r.md', 'in a folder between'],
    ['/home/shop/.claude/rules/.old/r.md', 'starts with a dot'],
    ['/home/shop/.github/instructions/r.md', 'wrong ending'],
  ])('%s is left out: %s', (at, label) => {
    const place = placeIn(inShop({ [at]: 'Text' }), { cwd: '/home/shop/a/b', env: { COPILOT_HOME: '/alt' } })
    expect(new AgentView(copilotCli, place).verdictOn(at)).toMatchObject({ fate: 'not-read', label })
  })

  test('text with very many changes stays exact', () => {
    const preview = shop({ 'web/AGENTS.md': 'a<\u{E0041}'.repeat(30_000) }, { read: '/home/shop/web/x.js' })
    expect(preview.onRead).toContain(`\n\n${'a&lt;'.repeat(30_000)}\n</system_reminder>`)
  })

  test('Windows paths', () => {
    const tree = {
      ...repository('C:\\shop', win32),
      'C:\\shop\\AGENTS.md': '@docs/a.md @//host/share/b.md',
      'C:\\shop\\docs\\a.md': 'A',
      'C:\\shop\\.claude\\rules\\web.md': rule('web/**'),
      'C:\\shop\\web\\CLAUDE.md': 'Web',
    }
    const options = { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me', read: 'C:\\shop\\web\\x.js' }
    const preview = previewOf(copilotCli, tree, options)
    expect(preview.preamble).toContain('source="C:\\shop\\docs\\a.md">\nA\n')
    expect(labels(preview)).toEqual(['.claude/rules/web.md', 'web/CLAUDE.md'])
    expect(preview.sources.filter(({ path }) => path.includes('host'))).toEqual([])
  })

  test('a disk that ignores case gives one source, under its real name', () => {
    const preview = shop({ 'agents.md': 'A' }, { ignoresCase: true })
    expect(preview.sources.filter(({ fate }) => fate !== 'missing').map(({ shown }) => shown)).toEqual(['agents.md'])
    expect(preview.preamble).toBe(block('A'))
  })
})

describe('imports', () => {
  test('each one that fails says why, and a mere word is no source', () => {
    const preview = shop({
      'AGENTS.md': '\uFEFFAsk @jane.doe about @types/node.\n@a.md\n@gone.md @~/b.md @../b.md @latin.md',
      'a.md': 'A',
      '/home/c.md': 'C',
      'CLAUDE.md': '@../c.md',
      'latin.md': new Uint8Array([0xe9]),
    })
    const imports = preview.sources.filter(({ role }) => role === 'import')
    expect(imports.map(({ mention, label }) => [mention.line, mention.text, label])).toEqual([
      [2, '@a.md', 'sent'],
      [3, '@gone.md', 'not there'],
      [3, '@~/b.md', 'not relative'],
      [3, '@latin.md', 'not UTF-8'],
      [1, '@../c.md', 'outside its folder'],
    ])
  })

  test('an `@` inside a failed path starts another, unless the path holds a slash', () => {
    expect(imported(shop({ 'AGENTS.md': '@no.md,@a.md @x/y,@b.md', 'a.md': 'A', 'b.md': 'B' }))).toEqual(['a.md'])
  })

  test('`..` applies after a link, and not after a folder that is missing', () => {
    const files = { 'AGENTS.md': '@l/../a.md @no/../a.md', l: { link: 'd/e' }, 'd/e/f': '', 'd/a.md': 'D', 'a.md': 'A' }
    expect(imported(shop(files))).toEqual(['d/a.md'])
  })

  test('a cycle ends, and no source is its own ancestor', () => {
    const preview = shop({ 'AGENTS.md': 'A @CLAUDE.md', 'CLAUDE.md': 'C @AGENTS.md' })
    expect(preview.preamble.match(/already-loaded/g)).toHaveLength(2)
    expect(preview.source('/home/shop/AGENTS.md')).toMatchObject({ times: 2, importedBy: undefined })
  })

  test('a bomb stops at the agent’s limits', () => {
    const names = (level) => Array.from({ length: 60 }, (_, index) => `${level}-${index}.md`)
    const mentions = (level) => `@${names(level).join(' @')}`
    const files = Array.from({ length: 9 }, (_, level) => names(level).map((name) => [name, mentions(level + 1)]))
    const preview = shop({ 'AGENTS.md': mentions(0), ...Object.fromEntries(files.flat()) })
    expect(imported(preview)).toHaveLength(64)
    expect(preview.source('/home/shop/8-0.md').label).toBe('past 8 levels')
    expect(preview.source('/home/shop/0-1.md').label).toBe('past 64 files')
  })

  test('Foreword’s own limits are named', () => {
    expect(warnings(shop({ 'AGENTS.md': '@a.b '.repeat(10_001) }))).toEqual([expect.stringContaining('too many')])
    expect(warnings(shop({ 'AGENTS.md': `@${'a/'.repeat(40)}b.md` }))).toEqual([expect.stringContaining('too long')])
  })

  test('the line that the remedy gives is an import', () => {
    const line = copilotCli.remedies.importLine('NOTES')
    expect(imported(shop({ 'AGENTS.md': line, NOTES: 'N' }))).toEqual(['NOTES'])
  })
})

describe('modular files', () => {
  test('a scoped file waits with its patterns, and an excluded one says so', () => {
    const preview = shop({
      '.claude/rules/a.md': rule('**/*.ts, *.js'),
      '.claude/rules/b.md': '---\nexcludeAgent: cloud-agent\n---\n',
    })
    expect(preview.source('/home/shop/.claude/rules/a.md')).toMatchObject({
      fate: 'on-read',
      role: 'rule',
      patterns: ['**/*.ts', '*.js'],
      reason: expect.stringContaining('not valid YAML'),
    })
    expect(preview.source('/home/shop/.claude/rules/b.md').problem).toBe('switched-off')
  })

  test('an extra folder keeps its spelling in labels, and its AGENTS.md is only listed', () => {
    const files = { '/team': { link: 'real' }, '/real/a.instructions.md': rule('a'), '/real/AGENTS.md': 'Team' }
    const preview = shop(files, { env: { COPILOT_CUSTOM_INSTRUCTIONS_DIRS: '/team' } })
    expect(preview.preamble).toContain("| a | '/team/a.instructions.md' |  |")
    expect(preview.source('/team/AGENTS.md')).toMatchObject({ fate: 'listed', scope: 'personal' })
  })

  test('a read through a link matches as spelled, and takes the folders of the real path', () => {
    const files = {
      'web/l': { link: '../lib' },
      'web/AGENTS.md': 'Web',
      'lib/AGENTS.md': 'Lib',
      '.claude/rules/lib.md': rule('lib/*'),
      '.claude/rules/web.md': rule('web/**'),
    }
    expect(labels(shop(files, { read: '/home/shop/web/l/x.js' }))).toEqual(['.claude/rules/web.md', 'lib/AGENTS.md'])
  })

  test.each([
    ['!*.js', true],
    ['!**/*.js', false],
    ['./x.js', true],
    ['web/(g)/*.js', true],
    ['web/**.js', false],
    ['[!a].js', true],
    ['{x}.js', true],
    ['x.js|y', false],
    ['web/(g)/x.js/**', false],
  ])('%s against web/(g)/x.js is %s', (pattern, matches) => {
    expect(matchesPattern(pattern, 'web/(g)/x.js')).toBe(matches)
  })
})
