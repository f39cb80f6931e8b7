import { win32 } from 'node:path'
import { describe, expect, test } from 'vitest'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { opencode } from '.'

const SHOP = repository('/home/shop')
const CONFIG = '/home/shop/opencode.json'
const naming = (...instructions) => JSON.stringify({ instructions })
const preview = (tree, options) => previewOf(opencode, { ...SHOP, ...tree }, options)
const warnings = ({ caveats }) => caveats.flatMap(({ level, text }) => (level === 'warning' ? text : [])).join('\n')
const sent = ({ preamble }) =>
  [...preamble.matchAll(/^Instructions from: (?:\/home\/shop\/)?(.*)$/gm)].map(([, at]) => at)
const files = (...names) => Object.fromEntries(names.map((name) => [`/home/shop/${name}`, 'Text.']))

describe('which files', () => {
  test('a file is hidden by another name in another folder, or by a variable', () => {
    const tree = files('CLAUDE.md', 'web/AGENTS.md')
    const hidden = preview(tree, { cwd: '/home/shop/web' }).source('/home/shop/CLAUDE.md')
    expect(hidden).toMatchObject({ fate: 'hidden', other: '/home/shop/web/AGENTS.md' })
    const off = preview(tree, { env: { OPENCODE_DISABLE_CLAUDE_CODE: '1' } }).source('/home/shop/CLAUDE.md')
    expect(off.reason).toContain('`OPENCODE_DISABLE_CLAUDE_CODE`')
  })

  test.each([
    ['/home/shop/web/a/AGENTS.md', 'on read'],
    ['/home/shop/web/a/CLAUDE.md', 'hidden by AGENTS.md'],
    ['/home/shop/web-admin/CONTEXT.md', 'on read'],
    ['/home/shop/api/AGENTS.md', 'not on its way'],
    ['/home/.config/opencode/AGENTS.md', 'moved by a variable'],
  ])('%s is "%s"', (path, label) => {
    const options = { cwd: '/home/shop/web', env: { OPENCODE_CONFIG_DIR: '/alt' } }
    const place = placeIn({ ...SHOP, ...files('web/a/AGENTS.md'), [path]: 'Text.' }, options)
    expect(new AgentView(opencode, place).verdictOn(path).label).toBe(label)
  })

  test('only a text file attaches anything', () => {
    const attached = (name) => preview(files('a/AGENTS.md', 'a/b/c.ts'), { read: `/home/shop/a/${name}` }).onRead
    expect(attached('b/c.ts')).toContain('Text.')
    expect(['b', 'c.png', 'c.pdf'].map(attached)).toEqual(['', '', ''])
  })

  test('Windows paths and the system folder', () => {
    const tree = {
      ...repository('C:\\shop', win32),
      'D:\\data\\opencode\\opencode.json': naming('docs/*.md', 'C:/team/*.md'),
      'C:\\shop\\AGENTS.md': 'A',
      'C:\\shop\\docs\\b.md': 'B',
      'C:\\team\\c.md': 'C',
    }
    const options = { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me', env: { ProgramData: 'D:\\data' } }
    expect(sent(previewOf(opencode, tree, options))).toEqual([
      'C:\\shop\\AGENTS.md',
      'C:\\shop\\docs\\b.md',
      'C:\\team\\c.md',
    ])
  })

  test('a disk that ignores case matches `agents.md`', () => {
    expect(sent(preview(files('agents.md', 'CLAUDE.md'), { ignoresCase: true }))).toEqual(['AGENTS.md'])
  })
})

describe('config', () => {
  test('`config.json`, the variable and the system folder come in order', () => {
    const tree = {
      ...files('a', 'b', 'c', 'd'),
      '/home/.config/opencode/config.json': naming('d'),
      [CONFIG]: `\uFEFF${naming('c', 'd')}`,
      '/home/shop/opencode.jsonc': '',
      '/etc/opencode/opencode.json': naming('a'),
    }
    const result = preview(tree, { env: { OPENCODE_CONFIG_CONTENT: naming('b') } })
    expect(sent(result)).toEqual(['d', 'c', 'b', 'a'])
    expect(result.source('/home/shop/b').reason).toContain('`OPENCODE_CONFIG_CONTENT`')
  })

  test('`{file:…}` is relative to the config, and not read in a comment', () => {
    const config = `// {file:gone}\n${naming('{file:name}')}`
    const tree = { ...files('a'), '/home/shop/.opencode/opencode.json': config, '/home/shop/.opencode/name': ' a\n' }
    expect(sent(preview(tree))).toEqual(['a'])
  })

  test.each(['{ nope', naming('{file:gone}'), naming('{file:opencode.json}'.repeat(2000))])(
    'bad config %# is reported',
    (text) => {
      const result = preview({ [CONFIG]: text })
      expect(result.source(CONFIG).problem).toBe('invalid')
      expect(warnings(result)).toContain('does not parse')
    },
  )

  test('without project config, a relative entry is tried in the guidance folder', () => {
    const tree = { ...files('a'), '/alt/opencode.json': naming('a'), '/alt/a': 'Mine.', [CONFIG]: '{}' }
    const result = preview(tree, { env: { OPENCODE_DISABLE_PROJECT_CONFIG: 'true', OPENCODE_CONFIG_DIR: '/alt' } })
    expect(sent(result)).toEqual(['/alt/a'])
    expect(result.source(CONFIG).problem).toBe('switched-off')
  })
})

describe('instructions', () => {
  const tree = { ...files('(app)/a.md', 'q/r/z.md', 'o/b.md', 'o/sub/c.md'), '/home/shop/d/k': { link: '../o' } }

  test.each([
    ['(app)/[!b].md', ['(app)/a.md']],
    ['{p,q/r}/?.md', ['q/r/z.md']],
    ['o/@(a|b).md', ['o/b.md']],
    ['q/**', ['q/r/z.md']],
    ['d/**/*.md', ['d/k/b.md']],
    ['**/b.md', ['o/b.md']],
  ])('%s matches %j', (pattern, found) => {
    expect(sent(preview({ ...tree, [CONFIG]: naming(pattern) }))).toEqual(found)
  })

  test.each([
    ['o/**/*.md', 'file system’s order'],
    ['https://example.com/a.md', 'fetches nothing'],
    ['https://me:key@example.com/a.md?token=key', '`https://example.com/a.md`'],
    ['{a,b}'.repeat(30), 'too complex'],
    ['a/'.repeat(5000), '64 parts'],
  ])('what cannot be known gets a warning (%#)', (entry, words) => {
    expect(warnings(preview({ ...tree, [CONFIG]: naming(entry) }))).toContain(words)
  })

  test('a search that reaches the cap keeps its shallower matches, and later names still count', () => {
    const many = Object.fromEntries(Array.from({ length: 50_001 }, (_, n) => [`/home/shop/z/deep/${n}`, '']))
    const result = preview({ ...many, ...files('a/x.md', 'last'), [CONFIG]: naming('**/*.md', 'last') })
    expect(sent(result)).toEqual(['a/x.md', 'last'])
    expect(warnings(result)).toContain('50,000 entries')
  })
})
