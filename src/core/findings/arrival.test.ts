import { describe, expect, test } from 'vitest'
import { ALL, findingsIn, LINKED, rowsIn, rules, skill, THREE, utf16 } from './findings.test-helper'

const SHOP = rules('the shop')

describe('nothing-arrives', () => {
  test('is one error for all the agents that get nothing', () => {
    const files = { 'CLAUDE.md': SHOP, 'web/CLAUDE.md': rules('the web') }
    expect(rowsIn(files, THREE)).toEqual(['error nothing-arrives CLAUDE.md:1 codex,gemini-cli'])
    expect(findingsIn(files, 'codex')[0].message).toMatch(/^Codex gets none .* `CLAUDE.md`\. Codex looks for/)
  })

  test('is not mended by a personal file, nor explained by a broken skill', () => {
    const files = { 'AGENTS.md': SHOP, '~/.gemini/GEMINI.md': 'Be brief.\n', '.gemini/skills/a': { link: 'gone' } }
    expect(findingsIn(files, 'gemini-cli').map(({ id }) => id)).toEqual(['broken-link', 'nothing-arrives'])
  })

  test.each([
    ['no guidance', { 'README.md': SHOP }],
    ['a blank file', { 'CLAUDE.md': ' \u0085\n' }],
    ['only a local file', { 'CLAUDE.local.md': SHOP, '.gitignore': '*.local.md' }],
    ['only a page about agents', { 'docs/agents.md': SHOP }],
    ['a name from a setting', { 'AGENTS.md': SHOP, '.gemini/settings.json': '{"context":{"fileName":"AGENTS.md"}}' }],
  ])('is quiet with %s', (_, files) => expect(rowsIn(files, THREE)).toEqual([]))

  test.each([
    ['broken-link', { 'GEMINI.md': { link: 'gone.md' } }],
    ['broken-link', { 'GEMINI.md': 'AGENTS.md' }],
    ['broken-import', { 'GEMINI.md': '@AGENT.md\n' }],
    ['broken-import', { 'GEMINI.md': '\uFEFF@AGENTS.md\r\n' }],
    ['encoding', { 'GEMINI.md': utf16('@AGENTS.md\n') }],
  ])('gives way to %s', (id, files) => {
    expect(findingsIn({ 'AGENTS.md': SHOP, ...files }, 'gemini-cli').map((each) => each.id)).toEqual([id])
  })
})

describe('never-arrives', () => {
  const nested = { ...LINKED, 'api/AGENTS.md': rules('the API'), 'web/AGENTS.md': rules('the web') }

  test('has a row for each nested file, in one group', () => {
    expect(rowsIn(nested, THREE)).toEqual([
      'warning never-arrives api/AGENTS.md:1 claude-code,gemini-cli',
      'warning never-arrives web/AGENTS.md:1 claude-code,gemini-cli',
    ])
    expect(new Set(findingsIn(nested, THREE).map(({ group }) => group)).size).toBe(1)
  })

  test('is quiet where the agent has its own file, a bridge, or the same text from above', () => {
    const more = {
      'api/CLAUDE.md': rules('Claude'),
      'web/CLAUDE.md': '@AGENTS.md\n',
      'db/AGENTS.md': LINKED['AGENTS.md'],
    }
    expect(rowsIn({ ...nested, ...more }, 'claude-code')).toEqual([])
  })

  test('takes a file named by a setting for a counterpart', () => {
    const settings = { '~/.codex/config.toml': 'project_doc_fallback_filenames = ["TEAM.md"]' }
    expect(rowsIn({ ...LINKED, ...settings, 'a/TEAM.md': rules('a'), 'a/CLAUDE.md': rules('b') }, 'codex')).toEqual([])
  })

  test('leaves fixtures, bundled files, dependencies and excluded folders aside', () => {
    const folders = ['test/fixtures/a', '.agents/skills/a/assets', 'node_modules/a', 'old']
    const files = Object.fromEntries(folders.map((folder) => [`${folder}/AGENTS.md`, rules(folder, 3000)]))
    const tree = { ...LINKED, ...files, '.agents/skills/a/SKILL.md': skill('a') }
    expect(rowsIn(tree, THREE, { exclude: ['old'] })).toEqual([])
    expect(rowsIn(tree, 'codex')).toEqual([expect.stringContaining('cut old/AGENTS.md')])
  })

  test('finds wrong letter case, but not in the name of a page', () => {
    const found = findingsIn({ ...LINKED, 'web/agents.md': rules('web'), 'docs/agents.md': rules('docs') }, 'codex')
    expect(found).toMatchObject([{ id: 'never-arrives', path: '/home/shop/web/agents.md', cause: 'letter-case' }])
  })

  test('finds a glob that matches nothing', () => {
    const files = { ...LINKED, '.claude/rules/a.md': `---\npaths: "lib/**"\n---\n${rules('lib')}` }
    expect(rowsIn(files, 'claude-code')).toEqual(['warning never-arrives .claude/rules/a.md:2 claude-code'])
    expect(rowsIn({ ...files, 'lib/a.ts': '' }, 'claude-code')).toEqual([])
    expect(rowsIn({ ...files, '.gitignore': 'lib/\n' }, 'claude-code')).toEqual([])
  })
})

describe('cut', () => {
  const long = `# Shop\n${rules('the shop', 1300)}## Releases\nTag them.\n`

  test('names the file, the lines and the lost headings', () => {
    const [{ line, message, severity }, ...rest] = findingsIn({ 'AGENTS.md': long }, 'codex,claude-code')
    expect([severity, rest]).toEqual(['error', []])
    expect(line).toBe(long.slice(0, 32_768).split('\n').length)
    expect(message).toMatch(
      /^Codex loses text from `AGENTS.md` to a size limit\. Lost: lines 1,\d+ to 1,303, including “Releases”\.$/,
    )
  })

  test('is found in the folder where files add up, once for each file', () => {
    const files = { 'AGENTS.md': rules('top', 800), 'a/AGENTS.md': rules('a', 800), 'a/b/AGENTS.md': rules('b') }
    expect(findingsIn(files, 'codex')).toMatchObject([
      { path: '/home/shop/a/AGENTS.md', folder: '/home/shop/a', group: 'cut:codex' },
      {
        message: 'Codex loses text from `a/b/AGENTS.md` to a size limit. Lost when started in `a/b`: all of it.',
        group: 'cut:codex',
      },
    ])
  })

  test('is quiet at the limit, and under a raised one', () => {
    expect(rowsIn({ 'AGENTS.md': long.slice(0, 32_768) }, 'codex')).toEqual([])
    expect(rowsIn({ 'AGENTS.md': long, '~/.codex/config.toml': 'project_doc_max_bytes = 99000' }, 'codex')).toEqual([])
  })
})

describe('hidden-by', () => {
  const overridden = (text) => ({ 'AGENTS.md': SHOP, 'AGENTS.override.md': text, '.gitignore': '*.override.md' })

  test.each([
    ['override', 'Use port 4000.\n'],
    ['empty', ''],
  ])('finds an %s file, and nothing less specific', (cause, text) => {
    expect(findingsIn(overridden(text), 'codex')).toMatchObject([
      {
        id: 'hidden-by',
        severity: 'warning',
        cause,
        path: '/home/shop/AGENTS.md',
        other: '/home/shop/AGENTS.override.md',
      },
    ])
  })

  test('is quiet for an override that keeps the text, and for an agent’s own file', () => {
    expect(rowsIn(overridden(`${SHOP}Use port 4000.\n`), 'codex')).toEqual([])
    expect(rowsIn({ 'AGENTS.md': SHOP, 'CLAUDE.md': rules('Claude') }, 'claude-code')).toEqual([])
  })
})

describe('sent-twice and drift', () => {
  const near = SHOP.replace('Rule 4', 'Law 4')

  test('a personal file that nearly repeats the project’s is sent twice, at a cost', () => {
    expect(findingsIn({ 'AGENTS.md': SHOP, '~/.codex/AGENTS.md': near }, 'codex')).toMatchObject([
      {
        id: 'sent-twice',
        path: '/home/shop/AGENTS.md',
        message: expect.stringMatching(/nearly.*costs \d+ lines more/),
      },
    ])
    expect(rowsIn({ 'AGENTS.md': SHOP, '~/.codex/AGENTS.md': rules('the shop', 6) }, 'codex')).toEqual([])
  })

  test('a pair has one row, in whichever order agents send it', () => {
    const found = findingsIn({ 'AGENTS.md': SHOP, 'web/AGENTS.md': near }, 'codex,opencode')
    expect(found).toMatchObject([{ path: '/home/shop/web/AGENTS.md', agents: ['codex', 'opencode'] }])
  })

  test('an import is blamed only where there is one', () => {
    const [imported] = findingsIn({ 'AGENTS.md': SHOP, 'CLAUDE.md': '@AGENTS.md\n' }, 'copilot-cli')
    const [walked] = findingsIn({ '~/plain/AGENTS.md': SHOP }, 'nimlet', { cwd: '/home/plain' })
    expect(imported.message).toContain('twice, by way of an import')
    expect(walked.message).toMatch(/twice, which costs.* With no repository/)
  })

  test('copies drift from 70% of shared lines up', () => {
    const sharing = (lines) => ({
      'AGENTS.md': SHOP,
      'CLAUDE.md': rules('the shop', lines) + rules('more', 10 - lines),
    })
    expect(rowsIn(sharing(7), 'claude-code,codex')).toEqual([
      'warning drift AGENTS.md:8 claude-code,codex',
      'warning drift CLAUDE.md:8 claude-code,codex',
    ])
    expect(rowsIn(sharing(6), 'claude-code,codex')).toEqual([])
    expect(rowsIn(sharing(10), 'claude-code,codex')).toEqual([])
  })

  test('drift is not looked for across folders', () => {
    expect(rowsIn({ 'a/AGENTS.md': SHOP, 'b/AGENTS.md': near }, 'codex')).toEqual([])
  })

  test('personal files drift too, and are not reported with each project', () => {
    const files = { ...LINKED, '~/.codex/AGENTS.md': rules('me'), '~/.claude/CLAUDE.md': rules('me', 11) }
    expect(findingsIn(files, THREE, { isPersonal: true }).map(({ message }) => message)).toEqual([
      '`~/.claude/CLAUDE.md` is a near-copy of `~/.codex/AGENTS.md`, but has 1 line that the other lacks.',
      '`~/.codex/AGENTS.md` is a near-copy of `~/.claude/CLAUDE.md`, but lacks 1 line that the other has.',
    ])
    expect(rowsIn(files, THREE)).toEqual([])
  })
})

describe.each([...ALL.split(','), THREE, ALL])('a sound project has no findings for %s', (agents) => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
  const scoped = (key, topic) => `---\n${key}\n---\n${rules(topic)}`
  test.each(
    Object.entries({
      copies: { 'AGENTS.md': SHOP, 'CLAUDE.md': SHOP, 'GEMINI.md': SHOP },
      'a file from Windows': { 'AGENTS.md': windows(SHOP) },
      'a monorepo': {
        'web/AGENTS.md': rules('the web'),
        'web/CLAUDE.md': { link: 'AGENTS.md' },
        'web/GEMINI.md': { link: 'AGENTS.md' },
      },
      'skills by link': { '.agents/skills/a/SKILL.md': skill('a'), '.claude/skills': { link: '../.agents/skills' } },
      'a worktree inside': {
        '.git/worktrees/next/HEAD': 'ref: refs/heads/next\n',
        '.git/worktrees/next/commondir': '../..\n',
        'next/.git': 'gitdir: /home/shop/.git/worktrees/next\n',
        'next/AGENTS.md': SHOP,
      },
      'rules of several tools': {
        '.claude/rules/a.md': scoped('paths: "src/**"', 'a'),
        '.cursor/rules/b.mdc': scoped('globs: src/**', 'b'),
        '.github/instructions/c.instructions.md': scoped('applyTo: "src/**"', 'c'),
        'src/a.ts': '',
      },
    }),
  )('with %s', (_, files) => expect(rowsIn({ ...LINKED, ...files }, agents)).toEqual([]))
})
