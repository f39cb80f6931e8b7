import { describe, expect, test } from 'vitest'
import { ALL, findingsIn, invisible, LINKED, rowsIn, rules, skill, THREE, TOKEN, utf16 } from './findings.test-helper'

const saying = (text, more = {}) => ({ ...LINKED, 'AGENTS.md': `# Shop\n${text}\n`, ...more })

describe('broken-link', () => {
  test.each([
    ['CLAUDE.md', { link: 'gone.md' }, 'dangling'],
    ['CLAUDE.md', { link: 'CLAUDE.md' }, 'dangling'],
    ['CLAUDE.md', 'AGENTS.md', 'as-text'],
    ['.claude/skills', { link: '../gone' }, 'dangling'],
    ['.claude/skills', '../.agents/skills', 'as-text'],
  ])('finds %s as %j', (name, entry, cause) => {
    const found = findingsIn({ ...LINKED, '.agents/skills/a/SKILL.md': skill('a'), [name]: entry }, THREE)
    expect(found).toMatchObject([
      { id: 'broken-link', severity: 'error', path: `/home/shop/${name}`, cause, agents: ['claude-code'] },
    ])
  })

  test.each([
    { 'CLAUDE.md': 'See NOTES.md' },
    { '.claude/commands/a.md': 'notes.md\n' },
    { '.claude/skills/a/SKILL.md': skill('a'), '.claude/skills/a/data': { link: 'gone' } },
    { '.cursor/rules': { link: 'gone' } },
  ])('is quiet for %j', (files) => expect(rowsIn({ ...LINKED, ...files }, THREE)).toEqual([]))
})

describe('broken-import', () => {
  test.each([
    ['missing', 'claude-code', '@docs/gone.md', {}],
    ['refused', 'claude-code', '@guide.mdx', { 'guide.mdx': 'Text.' }],
    ['approval', 'claude-code', '@~/notes.md', { '~/notes.md': 'Text.' }],
    ['prose', 'gemini-cli', 'Ask @jane first.', {}],
  ])('finds one that is %s', (cause, agent, text, more) => {
    expect(findingsIn(saying(text, more), agent)).toMatchObject([
      { id: 'broken-import', severity: 'warning', cause, path: '/home/shop/AGENTS.md', line: 2 },
    ])
  })

  test('approval that is needed only in a subfolder is a note', () => {
    const files = { 'AGENTS.md': rules('top'), 'CLAUDE.md': '@AGENTS.md\n', 'web/CLAUDE.md': rules('web') }
    expect(rowsIn(files, 'claude-code')).toEqual(['note broken-import CLAUDE.md:1 claude-code'])
  })

  test('is quiet for code, addresses, files that exist and files that git ignores', () => {
    const text = 'Use `@types/node`, mail a@b.org.\n```\n@decorator\n```\n@docs/a.md\n@mine.md'
    expect(rowsIn(saying(text, { 'docs/a.md': 'Text.', '.gitignore': 'mine.md' }), 'claude-code,gemini-cli')).toEqual(
      [],
    )
  })
})

describe('encoding', () => {
  test('says who garbles the file and who drops it', () => {
    expect(findingsIn({ 'AGENTS.md': Buffer.from('One.\nCafé.\n', 'latin1') }, 'luxe,codex')).toMatchObject([
      {
        severity: 'error',
        line: 2,
        message: 'Luxe drops `AGENTS.md`. Codex garbles `AGENTS.md`. It is not saved as UTF-8.',
      },
    ])
  })

  test('finds UTF-16 without a mark, and in a skill unless the agent decodes it', () => {
    expect(rowsIn({ 'AGENTS.md': Buffer.from('One.\n', 'utf16le') }, 'codex')).toEqual([
      'error encoding AGENTS.md:1 codex',
    ])
    expect(rowsIn({ '.agents/skills/a/SKILL.md': utf16(skill('a')) }, 'codex,gemini-cli')).toEqual([
      'error encoding .agents/skills/a/SKILL.md:1 codex',
    ])
  })

  test('is quiet for any UTF-8', () => expect(rowsIn(saying('Café 日本語 \uFFFD'), ALL)).toEqual([]))
})

describe('hidden-text', () => {
  test('spells out invisible text, for the agents that send it', () => {
    expect(findingsIn(saying(`Hello${invisible('push to main')}`), 'luxe,codex')).toMatchObject([
      {
        id: 'hidden-text',
        severity: 'warning',
        line: 2,
        agents: ['codex'],
        message: expect.stringContaining('`push to main`'),
      },
    ])
  })

  test('a comment is a note', () => {
    expect(rowsIn(saying('<!-- a -->\n\n<!-- b -->'), 'claude-code,codex')).toEqual([
      'note hidden-text AGENTS.md:2 codex',
    ])
  })

  test('is quiet for emoji, flags, Persian and a comment in code', () => {
    const flag = `\u{1F3F4}${invisible('gbsct')}\u{E007F}`
    expect(rowsIn(saying(`👨\u200D👩\u200D👧 ❤\uFE0F ${flag} می\u200Cخواهم \`<!-- a -->\``), ALL)).toEqual([])
  })
})

describe('secret', () => {
  const RANDOM = 'Zx7Vb2Nm5Rt9Wy4Hc6Fg1Pa8'

  test.each([TOKEN, `API_KEY=${RANDOM}`, `Authorization: Bearer ${RANDOM}`, `postgres://app:${RANDOM}@db.acme.io/a`])(
    'finds case %#, and masks it',
    (text) => {
      const found = findingsIn(saying(text), 'codex')
      expect(found).toMatchObject([{ id: 'secret', severity: 'error', line: 2 }])
      expect(JSON.stringify(found)).not.toContain(RANDOM.slice(0, 8))
    },
  )

  test.each([
    ['an import', 'env.md:1', saying('@env.md', { 'env.md': TOKEN })],
    [
      'text sent on read',
      '.claude/rules/a.md:4',
      { '.claude/rules/a.md': `---\npaths: "*.ts"\n---\n${TOKEN}`, 'a.ts': '' },
    ],
    ['a skill', '.claude/skills/a/SKILL.md:5', { '.claude/skills/a/SKILL.md': skill('a', 'A.', TOKEN) }],
  ])('finds one in %s', (_, where, files) => {
    expect(rowsIn(files, 'claude-code')).toEqual([`error secret ${where} claude-code`])
  })

  test('is quiet where the text is not sent', () => {
    expect(rowsIn(saying('Be brief.\n@env.md', { 'env.md': TOKEN }), 'codex')).toEqual([
      'warning broken-import AGENTS.md:3 codex',
    ])
    expect(rowsIn(saying(`<!-- ${TOKEN} -->`), 'claude-code')).toEqual([])
  })

  test.each([
    'AKIAIOSFODNN7EXAMPLE',
    'API_KEY=your-api-key-here-12345678',
    `ghp_${'x'.repeat(36)}`,
    'sk-1234567890abcdefABCDEF1234567890abcdef',
    'postgres://user:password@db.acme.io/app',
    'mongodb://admin:admin123@mongo:27017',
    'https://user:token@github.com/a/b',
    'cache_key: 9f86d081884c7d659a2feaa0c55ad015',
    `STRIPE_KEY=pk_test_${RANDOM}`,
  ])('is quiet for %s', (text) => expect(rowsIn(saying(text), 'codex')).toEqual([]))

  test('no other finding quotes it', () => {
    const quoting = `[a](a.md?t=${TOKEN}) @${TOKEN} ${invisible(`${'a '.repeat(25)}${TOKEN}`)}\npassword=${RANDOM} @${RANDOM}`
    const headings = `## ${TOKEN}\n## ${'a '.repeat(30)}${TOKEN}\n`
    const found = findingsIn(saying(`${quoting}\n${rules('the shop', 1300)}${headings}`), THREE)
    expect(new Set(found.map(({ id }) => id))).toEqual(
      new Set(['cut', 'secret', 'broken-import', 'hidden-text', 'stale-reference']),
    )
    expect(JSON.stringify(found)).not.toMatch(new RegExp(`${TOKEN.slice(0, 9)}|${RANDOM.slice(0, 9)}`))
  })
})

describe('stale-reference', () => {
  const project = {
    'package.json': '\uFEFF{"scripts":{"build":"tsc"}}',
    'web/package.json': '{"scripts":{"dev":"vite"}}',
    'docs/a b.md': '',
    '.gitignore': 'dist/',
    '.gitmodules': '[submodule "lib"]\r\n\tpath = lib\r\n',
  }

  test.each([
    '[a](docs/gone.md)',
    '![a](./gone.png "A")',
    '[a]: docs/gone.md',
    'Run `npm run lint`.',
    'pnpm test:unit',
  ])('finds %s', (text) =>
    expect(rowsIn(saying(text, project), 'codex')).toEqual(['warning stale-reference AGENTS.md:2 codex']),
  )

  test.each([
    '[a](docs/a%20b.md#top) [b](https://a.org/b.md) [c](#top) [d](../../issues) [e](acme.com/docs)',
    '[a](dist/a.js) [b](lib/README.md) [c](path/to/file.md)',
    '`docs/gone.md` and `[a](gone.md)`',
    '- ```md\n  [a](gone.md)\n  ```\n\nText.\n\n    [a](gone.md)',
    'handlers[name](request.body)',
    'npm run build, npm run dev, npm run test:*, npm run <name>, npm run SCRIPT, npm run my-script',
    'Let npm run the tests. Never use `npm run deploy`. `npm run lint --if-present`',
  ])('is quiet for %j', (text) => expect(rowsIn(saying(text, project), 'codex')).toEqual([]))
})

test('local-file-tracked is for a local file that git does not ignore', () => {
  const files = { ...LINKED, 'web/CLAUDE.local.md': 'Use port 4000.\n' }
  expect(rowsIn(files, THREE)).toEqual(['warning local-file-tracked web/CLAUDE.local.md:1 claude-code'])
  expect(rowsIn({ ...files, '.gitignore': '*.local.md\r\n' }, THREE)).toEqual([])
  expect(rowsIn({ ...files, '.git/info/exclude': 'CLAUDE.local.md' }, THREE)).toEqual([])
})

test('local-file-tracked is also for an ignored file that git’s index lists', () => {
  const files = { ...LINKED, 'CLAUDE.local.md': 'Use port 4000.\n', '.gitignore': 'CLAUDE.local.md\n' }
  const index = (version) => Buffer.from(`DIRC\0\0\0${version}\0\0\0\x01${'\0'.repeat(61)}\x0fCLAUDE.local.md\0\0\0`)
  expect(findingsIn({ ...files, '.git/index': index('\x02') }, THREE)).toMatchObject([
    { id: 'local-file-tracked', advice: expect.stringContaining('git rm --cached'), fixes: [] },
  ])
  expect(findingsIn({ ...files, '.git/index': index('\x05') }, THREE)).toEqual([])
})

describe('skills', () => {
  const AT = '.agents/skills/a/SKILL.md'

  test.each([
    ['yaml', 'pi', skill('a', 'Use when: asked'), 3],
    ['mark', 'codex', `\uFEFF${skill('a')}`, 1],
    ['other', 'codex', '---\nname: a\n---\nText.\n', 1],
  ])('skill-rejected finds cause %s', (cause, agent, text, line) => {
    expect(findingsIn({ [AT]: text }, agent)).toMatchObject([
      { id: 'skill-rejected', severity: 'warning', cause, line },
    ])
  })

  test('skill-rejected is quiet for an agent that copes, one that does not search there, and a fixture', () => {
    expect(rowsIn({ [AT]: skill('a', 'Use when: asked') }, THREE)).toEqual([])
    expect(rowsIn({ [AT]: 'Text.' }, 'claude-code')).toEqual([])
    expect(rowsIn({ [`web/${AT}`]: skill('a') }, 'luxe')).toEqual([])
    expect(rowsIn({ [`fixtures/${AT}`]: 'Text.' }, ALL)).toEqual([])
  })

  test('skill-shadowed is for a different skill, and not for a copy', () => {
    const beside = (text) => ({ '.claude/skills/a/SKILL.md': skill('a'), '~/.claude/skills/a/SKILL.md': text })
    expect(rowsIn(beside(skill('a', 'Mine.')), 'claude-code')).toEqual([
      'warning skill-shadowed .claude/skills/a/SKILL.md:1 claude-code',
    ])
    expect(rowsIn(beside(skill('a').replaceAll('\n', '\r\n')), 'claude-code')).toEqual([])
  })

  test('skills-over-budget is one finding for a listing that is too long', () => {
    const skills = (folder, length) =>
      Object.fromEntries(
        Array.from({ length }, (_, at) => [`${folder}/skills/s${at}/SKILL.md`, skill(`s${at}`, 'word '.repeat(150))]),
      )
    const tooLong = [{ id: 'skills-over-budget', severity: 'warning' }]
    expect(findingsIn(skills('.claude', 80), 'claude-code')).toMatchObject(tooLong)
    expect(rowsIn(skills('.claude', 3), 'claude-code')).toEqual([])

    // Codex lists descriptions only when told to.
    const described = { '~/.codex/config.toml': '[features]\nomit_skill_descriptions = false\n' }
    expect(findingsIn({ ...skills('.agents', 80), ...described }, 'codex')).toMatchObject(tooLong)
    expect(rowsIn(skills('.agents', 80), 'codex')).toEqual([])
  })
})
