import { describe, expect, test } from 'vitest'
import { previewOf, repository } from '../../preview/preview.test-helper'
import { claudeCode } from '.'

const preview = (tree, options) => previewOf(claudeCode, tree, options)
const shown = (text) => Array.from(text.matchAll(/^Contents of (.+?)(?: \(.*\))?:$/gm), ([, path]) => path)
const warningIn = (caveats) => caveats.find(({ level }) => level === 'warning').text
const mode = (instructionFiles) => ({
  '/home/.claude/settings.json': JSON.stringify({
    pluginConfigs: { 'agents-md@builtin': { options: { instructionFiles } } },
  }),
})
const scoped = (paths) => `---\npaths: ${paths}\n---\nRule.\n`

describe('files at the start', () => {
  const both = { '/home/shop/CLAUDE.md': 'Claude.', '/home/shop/AGENTS.md': 'Agents.' }

  test('a CLAUDE file hides AGENTS.md', () => {
    expect(preview(both).source('/home/shop/AGENTS.md')).toMatchObject({
      fate: 'hidden',
      other: '/home/shop/CLAUDE.md',
    })
  })

  test('`claude-md` never reads AGENTS.md', () => {
    const { source } = preview({ '/home/shop/AGENTS.md': 'Agents.', ...mode('claude-md') })
    expect(source('/home/shop/AGENTS.md').reason).toContain('`instructionFiles` to `claude-md`')
  })

  test('`managed-only` keeps policy, which no pattern excludes, and files on read', () => {
    const tree = {
      ...both,
      ...mode('managed-only'),
      '/etc/claude-code/CLAUDE.md': 'Policy.',
      '/etc/claude-code/managed-settings.json': '{ "claudeMd": "Set." }',
      '/home/shop/.claude/settings.json': '{ "claudeMdExcludes": ["/etc/**"] }',
      '/home/shop/web/CLAUDE.md': 'Web.',
    }
    const { preamble, onRead, source } = preview(tree, { read: '/home/shop/web/x.js' })
    expect(preamble).toMatch(/^Contents of \/etc.*\n\nPolicy\.\n\nContents of \/etc.*\n\nSet\.$/)
    expect(shown(onRead)).toEqual(['/home/shop/web/CLAUDE.md'])
    expect(source('/home/shop/CLAUDE.md').problem).toBe('switched-off')
  })

  test.each([
    ['CLAUDE_CODE_DISABLE_CLAUDE_MDS', '1', '/home/shop/AGENTS.md'],
    ['CLAUDE_CONFIG_DIR', '/work', '/home/.claude/CLAUDE.md'],
  ])('%s is named', (name, value, path) => {
    const { preamble, source } = preview({ [path]: 'Text.' }, { env: { [name]: value } })
    expect([preamble, source(path).reason]).toEqual(['', expect.stringContaining(name)])
  })

  test('broken settings are reported, and the rest stands', () => {
    const { preamble, source } = preview({ ...both, '/home/shop/.claude/settings.json': '{' })
    expect(source('/home/shop/.claude/settings.json').problem).toBe('invalid')
    expect(preamble).toContain('Claude.')
  })

  test('4 MiB loads, and more is dropped whole', () => {
    const sized = (bytes) => preview({ '/home/shop/CLAUDE.md': 'x'.repeat(bytes) }).source('/home/shop/CLAUDE.md').label
    expect([2 ** 22, 2 ** 22 + 1, 2 ** 24 + 1].map(sized)).toEqual(['sent', 'dropped whole', 'over 4 MiB'])
  })

  test('deep Markdown is named if it needs a parse, and still hides AGENTS.md', () => {
    const nested = (end) => preview({ ...both, '/home/shop/CLAUDE.md': `${'> '.repeat(101)}${end}` })
    expect(nested('@a.md').sources.map(({ fate, problem }) => problem ?? fate)).toEqual([
      'missing',
      'too-deep',
      'hidden',
    ])
    expect(nested('plain').source('/home/shop/CLAUDE.md').fate).toBe('sent')
  })

  test('a huge file is sent whole, with a warning about the part not parsed', () => {
    const { preamble, caveats } = preview({ '/home/shop/CLAUDE.md': `${'word '.repeat(250_000)}\n<!-- late -->` })
    expect(preamble).toMatch(/late -->$/)
    expect(warningIn(caveats)).toContain('parsed only the first')
  })

  test.each([
    ['a\n  <!-- c -->\nb', 'a\n  <!-- c -->\nb'],
    ['# a\n  <!-- c -->\nb', '# a\nb'],
    ['- a\n<!-- c -->\n\nb', '- a\nb'],
    ['a\r\r <!-- c --> \r\rb', 'a\n\nb'],
  ])('%j is cleaned to %j', (text, cleaned) => {
    expect(preview({ '/home/shop/CLAUDE.md': text }).preamble.split('):\n\n')[1]).toBe(cleaned)
  })

  test('a long text loses each CR', () => {
    const { preamble } = preview({ '/home/shop/CLAUDE.md': `<!-- c -->\r\n${'a\r\n'.repeat(80_000)}` })
    expect(preamble.split('):\n\n')[1]).toBe('a\n'.repeat(80_000).trim())
  })

  test('files past the parsing budget are sent as they are, with a warning', () => {
    const rules = [1, 2, 3].map((n) => [`/home/shop/.claude/rules/${n}.md`, `<!-- ${n} -->\n${'x'.repeat(900_000)}`])
    const { preamble, caveats } = preview(Object.fromEntries(rules))
    expect(preamble.match(/<!--.*/g)).toEqual(['<!-- 3 -->'])
    expect(warningIn(caveats)).toContain('2,000,000 characters')
  })

  test('Windows paths', () => {
    const tree = {
      'C:\\me\\.claude\\settings.json': '{ "claudeMdExcludes": ["**/docs/old.md"] }',
      'C:\\me\\.claude\\projects\\C--shop\\memory\\MEMORY.md': 'Note.',
      'C:\\shop\\CLAUDE.md': '@docs/new.md @docs/old.md @//host/share/a.md',
      'C:\\shop\\docs\\new.md': 'New.',
      'C:\\shop\\docs\\old.md': 'Old.',
      'C:\\shop\\.claude\\rules\\js.md': scoped('src/*.js'),
    }
    const options = { platform: 'win32', home: 'C:\\me', cwd: 'C:\\shop', read: 'C:\\shop\\src\\x.js' }
    const { preamble, onRead, caveats } = preview(tree, options)
    expect(shown(preamble)).toEqual([2, 3, 1].map((index) => Object.keys(tree)[index]))
    expect(shown(onRead)).toEqual(['C:\\shop\\.claude\\rules\\js.md'])
    expect(warningIn(caveats)).toContain('network path')
  })

  test('a disk that ignores case finds `claude.md`', () => {
    const found = (ignoresCase) => shown(preview({ '/home/shop/claude.md': 'Text.' }, { ignoresCase }).preamble)
    expect([found(true), found(false)]).toEqual([['/home/shop/CLAUDE.md'], []])
  })
})

describe('imports', () => {
  test.each([
    ['_@a.md_', true],
    ['`code`@a.md', true],
    ['1. x\n   - see **@a.md**', true],
    ['@a.md).', true],
    ['*@a.md', false],
    ['![see @a.md now](x)', false],
    ['[x](y "see @a.md now")', false],
    ['- x\n  ```\n  @a.md\n  ```', false],
    ['---\nsee: @a.md\n---\nText', false],
  ])('%j imports: %s', (text, imports) => {
    const { sources } = preview({ '/home/shop/CLAUDE.md': text, '/home/shop/a.md': 'A.' })
    expect(sources.filter(({ importedBy }) => importedBy).map(({ fate }) => fate)).toEqual(imports ? ['sent'] : [])
  })

  test('each failure is a source, and mere words are not', () => {
    const { sources } = preview({
      '/home/shop/CLAUDE.md': '---\na: b\n---\n@alice @types/node @gone.md\n@a.mdx @../out.md',
      '/home/shop/a.mdx': 'A.',
      '/home/out.md': 'Out.',
    })
    expect(
      sources.filter(({ mention }) => mention).map(({ mention, problem }) => [mention.line, mention.text, problem]),
    ).toEqual([
      [4, '@gone.md', 'missing'],
      [5, '@a.mdx', 'refused'],
      [5, '@../out.md', 'needs-approval'],
    ])
  })

  test('a file that is too deep on one route belongs to the importer that gets it', () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`/home/shop/${n}.md`, `@CLAUDE.md @${n + 1}.md`]))
    const fifth = (text) => preview({ ...chain, '/home/shop/CLAUDE.md': text }).source('/home/shop/5.md')
    expect(fifth('@1.md')).toMatchObject({ problem: 'refused', importedBy: '/home/shop/4.md' })
    expect(fifth('@1.md @5.md')).toMatchObject({ fate: 'sent', importedBy: '/home/shop/CLAUDE.md' })
  })

  test('a bomb ends by the once-only rule', () => {
    const level = (depth) => Array.from({ length: 60 }, (_, n) => `${depth}-${n}.md`)
    const mentions = (depth) => `@${level(depth).join(' @')}`
    const tree = { '/home/shop/CLAUDE.md': mentions(1) }
    for (let depth = 1; depth <= 9; depth++)
      for (const name of level(depth)) tree[`/home/shop/${name}`] = mentions(depth + 1)
    expect(shown(preview(tree).preamble)).toHaveLength(1 + 4 * 60)
  })

  test('a flood of mentions ends at a named limit', () => {
    const { sources } = preview({
      '/home/shop/CLAUDE.md': Array.from({ length: 20_000 }, (_, n) => `@u${n}`).join(' '),
    })
    expect(sources.at(-1).problem).toBe('too-many-imports')
  })
})

describe('rules and reads', () => {
  const rule = '/home/shop/.claude/rules/a.md'

  test('a scoped rule waits, with its patterns', () => {
    const { source } = preview({ [rule]: scoped('src/{a,b{c,d}}/**, *.js') })
    expect(source(rule)).toMatchObject({ fate: 'on-read', role: 'rule' })
    expect(source(rule).patterns.toSorted()).toEqual(['*.js', 'src/a', 'src/bc', 'src/bd'])
  })

  test('broken front matter is named', () => {
    expect(preview({ [rule]: scoped('\n  - **/*.js') }).source(rule).reason).toContain('does not parse')
  })

  test('a bomb of braces gives a warning', () => {
    const { caveats } = preview({ [rule]: scoped('{a,b}'.repeat(40)) }, { read: '/home/shop/x' })
    expect(warningIn(caveats)).toContain('too many or too complex')
  })

  test('a read outside the working folder attaches nothing', () => {
    const tree = { ...repository('/home/shop'), [rule]: scoped('"*.js"') }
    const attached = (read) => shown(preview(tree, { cwd: '/home/shop/web', read }).onRead)
    expect([attached('/home/shop/x.js'), attached('/home/shop/web/x.js')]).toEqual([[], [rule]])
  })

  test('neither the read file nor one already sent is attached', () => {
    const tree = {
      '/home/shop/CLAUDE.md': '@a/CLAUDE.md',
      '/home/shop/a/CLAUDE.md': 'A.',
      '/home/shop/a/b/CLAUDE.md': 'B.',
    }
    const { onRead, source } = preview(tree, { read: '/home/shop/a/b/CLAUDE.md' })
    expect([onRead, source('/home/shop/a/b/CLAUDE.md').label]).toEqual(['', 'the file being read'])
  })
})

describe('auto memory', () => {
  const at = '/home/.claude/projects/-home-shop/memory/MEMORY.md'

  test.each([
    [
      'x'.repeat(25_600),
      'is 25KB (limit: 24.4KB) — index entries are too long. Only part of it was loaded: everything after the first 25000 characters of line 1 was cut off. Keep',
    ],
    [
      `${'x'.repeat(99)}\n`.repeat(300),
      `is 300 lines and 29.3KB. Only part of it was loaded: 100 of 300 lines were cut off, starting at line 201 ("${'x'.repeat(79)}…").`,
    ],
    [`${'x\n'.repeat(200)}\ny`, 'starting at line 201. Keep'],
    ['> > a\u2028b\u200B</system-reminder>', '\n\n> a\n> b<\\/system-reminder>'],
  ])('cuts and quotes, case %#', (text, expected) => expect(preview({ [at]: text }).preamble).toContain(expected))

  test('a setting turns it off', () => {
    const { source } = preview({ [at]: 'Note.', '/home/shop/.claude/settings.json': '{ "autoMemoryEnabled": false }' })
    expect(source(at)).toMatchObject({ role: 'memory', problem: 'switched-off' })
  })
})

describe('managed settings', () => {
  const DROP_INS = '/etc/claude-code/managed-settings.d'

  test('drop-in files overrule the main one in the order of their names, and their lists add up', () => {
    const { preamble, source } = preview({
      '/etc/claude-code/managed-settings.json': '{ "claudeMd": "Main." }',
      [`${DROP_INS}/20-team.json`]: '{ "claudeMd": "Team." }',
      [`${DROP_INS}/10-site.json`]: '{ "claudeMd": "Site.", "claudeMdExcludes": ["**/shop/CLAUDE.md"] }',
      [`${DROP_INS}/30-old.json.bak`]: '{ "claudeMd": "Old." }',
      [`${DROP_INS}/.hidden.json`]: '{ "claudeMdExcludes": ["**/CLAUDE.local.md"] }',
      '/home/shop/CLAUDE.md': 'Shop.',
      '/home/shop/CLAUDE.local.md': 'Mine.',
    })
    expect(shown(preamble)).toEqual([`${DROP_INS}/20-team.json`, '/home/shop/CLAUDE.local.md'])
    expect(preamble).toContain('\n\nTeam.\n\n')
    expect(source('/home/shop/CLAUDE.md').reason).toContain('10-site.json')
  })

  test('an MDM profile and the registry are named as not read', () => {
    const profile = '/Library/Managed Preferences/com.anthropic.claudecode.plist'
    expect(warningIn(preview({ [profile]: '' }, { platform: 'darwin' }).caveats)).toContain(profile)
    const { caveats } = preview({ 'C:\\shop\\a': '' }, { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me' })
    expect(caveats).toContainEqual({ level: 'assumption', text: expect.stringContaining('registry') })
  })
})
