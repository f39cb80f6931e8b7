import { describe, expect, test } from 'vitest'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { luxe } from '.'

const SHOP = repository('/home/shop')
const verdictOn = (path, tree, options) => new AgentView(luxe, placeIn(tree, options)).verdictOn(path)

describe('at the start', () => {
  test('a `.luxe` folder moves the root, but not where guidance starts', () => {
    const tree = { ...SHOP, '/home/shop/AGENTS.md': 'Top.', '/home/shop/a/.luxe': { folder: true } }
    const { root, preamble } = previewOf(luxe, tree, { cwd: '/home/shop/a/b' })
    expect(root).toMatchObject({ path: '/home/shop/a', reason: expect.stringContaining('starts at `~/shop`') })
    expect(preamble).toContain('Top.')
  })

  test('a repository at home counts only from there', () => {
    const tree = { ...repository('/home'), '/home/AGENTS.md': 'Dotfiles.' }
    expect(previewOf(luxe, tree).source('/home/AGENTS.md').label).toBe('repository at home')
    expect(previewOf(luxe, tree, { cwd: '/home' }).preamble).toContain('Dotfiles.')
  })

  test('a file that is not UTF-8 is named, and still hides the next', () => {
    const preview = previewOf(luxe, { '/home/shop/AGENTS.md': Uint8Array.of(0xe9), '/home/shop/CLAUDE.md': 'B.' })
    expect(preview.preamble).toBe('')
    expect(preview.source('/home/shop/AGENTS.md').problem).toBe('not-utf8')
    expect(preview.source('/home/shop/CLAUDE.md').fate).toBe('hidden')
  })

  test('a personal file on the chain is no duplicate of itself', () => {
    const preview = previewOf(luxe, { '/home/.agents/AGENTS.md': '' }, { cwd: '/home/.agents' })
    expect(preview.preamble).toBe('## Agent Instructions\n')
    expect(preview.source('/home/.agents/AGENTS.md').fate).toBe('empty')
  })

  test('Windows keeps the personal file in APPDATA, and labels with `/`', () => {
    const { preamble, onRead } = previewOf(
      luxe,
      { 'D:\\data\\luxe\\agents.md': 'Mine.', 'C:\\shop\\a\\b\\AGENTS.md': 'B.' },
      { platform: 'win32', home: 'C:\\me', cwd: 'C:\\shop', env: { APPDATA: 'D:\\data' }, read: 'C:\\shop\\a\\b\\c' },
    )
    expect(preamble).toContain('Mine.')
    expect(onRead).toMatch(/^\[instructions: a\/b\/AGENTS\.md\]/)
  })
})

describe('on read', () => {
  const FILE = '/home/shop/a/b/AGENTS.md'
  const read = '/home/shop/a/b/main.js'
  const reading = (tree, options = {}) => previewOf(luxe, { ...SHOP, [FILE]: 'B.', ...tree }, { read, ...options })

  test('redaction is a caveat only when something is attached', () => {
    expect(reading({}).caveats).toHaveLength(1)
    expect(reading({}, { read: '/home/shop/main.js' }).caveats).toEqual([])
  })

  test('a link to the file that is read does not lead to its folder', () => {
    const tree = { [read]: '', '/home/shop/link.js': { link: read } }
    expect(reading(tree, { read: '/home/shop/link.js' }).onRead).toBe('')
  })

  test('the label has the link’s name, and the note on a cut its target’s', () => {
    const { onRead } = reading({ [FILE]: { link: '/home/long.md' }, '/home/long.md': 'a'.repeat(24_001) })
    expect(onRead).toMatch(/^\[instructions: a\/b\/AGENTS\.md\].*Read `long\.md` directly/s)
  })

  test.each([
    ['.gitignore', { '/home/shop/.gitignore': 'a/' }],
    ['.git/info/exclude', { '/home/shop/.git/info/exclude': '/a/b' }],
    ['/.ignore', { '/.ignore': 'b', '/home/shop/a/.gitignore': '!b' }],
    ['~/.config/git/ignore', { '/home/.config/git/ignore': 'b' }],
    ['~/mine', { '/home/.gitconfig': '[core]\nexcludesFile = ~/mine', '/home/mine': 'b' }],
  ])('a folder ignored by %s is passed over, and the reason names that file', (name, tree) => {
    const preview = reading(tree)
    expect(preview.onRead).toBe('')
    expect(preview.source(FILE).reason).toContain(`in \`${name}\``)
  })

  test('an ignored folder on the chain hides those below it', () => {
    expect(reading({ '/home/shop/.gitignore': '/a' }, { cwd: '/home/shop/a' }).onRead).toBe('')
  })

  test('a rule for the top itself hides nothing', () => {
    expect(reading({ '/home/.gitignore': 'shop' }).source(FILE).fate).toBe('on-read')
  })

  test('a huge ignore file is a caveat', () => {
    expect(reading({ '/home/shop/.gitignore': 'x\n'.repeat(200_000) }).caveats[0].text).toContain('too long')
  })

  test('a file that no read has reached has a fate all the same', () => {
    const tree = { ...SHOP, [FILE]: 'B.', '/home/shop/a/b/CLAUDE.md': 'C.', '/home/shop/.git/AGENTS.md': 'D.' }
    expect(verdictOn(FILE, tree).fate).toBe('on-read')
    expect(verdictOn('/home/shop/a/b/CLAUDE.md', tree)).toMatchObject({ fate: 'hidden', other: FILE })
    expect(verdictOn('/home/shop/.git/AGENTS.md', tree).label).toBe('inside .git')
    expect(verdictOn(FILE, tree, { env: { LUXE_NESTED_INSTRUCTIONS: '0' } }).problem).toBe('switched-off')
    expect(verdictOn(FILE, { ...tree, [FILE]: Uint8Array.of(0xe9) }).problem).toBe('not-utf8')
  })
})
