import { win32 } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { SourceFile } from '../../text/source-file'
import { geminiCli } from '.'
import { mentionsIn } from './mentions'

const json = JSON.stringify
const TOP = '/home/shop/GEMINI.md'
const OWN = '/home/.gemini/settings.json'
const PROJECT = '/home/shop/.gemini/settings.json'
const SHOP = { ...repository('/home/shop'), [TOP]: 'Top.' }
const FLAT = { [OWN]: json({ context: { importFormat: 'flat' } }) }
const preview = (tree, options) => previewOf(geminiCli, { ...SHOP, ...tree }, options)
const warnings = ({ caveats }) => caveats.flatMap(({ level, text }) => (level === 'warning' ? text : [])).join('\n')
const sentFiles = (text) => [...text.matchAll(/^--- Context from: (.*) ---$/gm)].map(([, path]) => path)

describe('settings and trust', () => {
  test('system settings lie above the project’s, and system defaults below the user’s', () => {
    const named = (fileName) => json({ context: { fileName } })
    const tree = {
      '/home/shop/A.md': 'A',
      '/home/shop/B.md': 'B',
      '/etc/gemini-cli/system-defaults.json': named('A.md'),
    }
    const first = (more) => sentFiles(preview({ ...tree, ...more }, { env: { NAME: 'B.md' } }).preamble)[0]
    expect(first({})).toBe('/home/shop/A.md')
    expect(first({ [OWN]: named('$NAME') })).toBe('/home/shop/B.md')
    expect(first({ [PROJECT]: named('B.md'), '/etc/gemini-cli/settings.json': named('A.md') })).toBe('/home/shop/A.md')
  })

  test.each(['{"context": {},}', '\uFEFF{}'])('settings of %j stop it from starting', (text) => {
    const result = preview({ [PROJECT]: text })
    expect(result.source(PROJECT).problem).toBe('invalid')
    expect(warnings(result)).toContain('will not start')
  })

  test('an open question of trust is a warning only where it matters', () => {
    expect(warnings(preview({}))).toContain('assumes Yes')
    expect(warnings(previewOf(geminiCli, {}))).toBe('')
  })

  test('variables and `folderTrust` overrule the file of trusted folders', () => {
    const tree = {
      '/home/.gemini/trustedFolders.json': json({ '/home': 'DO_NOT_TRUST' }),
      '/t.json': json({ '/': 'TRUST_FOLDER' }),
    }
    const fate = (more, env) => preview({ ...tree, ...more }, { env }).source(TOP)
    expect(fate({}, {})).toMatchObject({ problem: 'untrusted', reason: expect.stringContaining('trustedFolders.json') })
    expect(fate({}, { GEMINI_CLI_TRUST_WORKSPACE: 'true' }).fate).toBe('sent')
    expect(fate({}, { GEMINI_CLI_TRUSTED_FOLDERS_PATH: '/t.json' }).fate).toBe('sent')
    expect(fate({ [OWN]: json({ security: { folderTrust: { enabled: false } } }) }, {}).fate).toBe('sent')
    expect(fate({}, { GEMINI_CLI_TRUST_WORKSPACE: 'false' }).reason).toContain('GEMINI_CLI_TRUST_WORKSPACE')
  })

  test('included folders add up, and a missing one is named', () => {
    const including = (...includeDirectories) => json({ context: { includeDirectories } })
    const result = preview({ [OWN]: including('~/lib'), [PROJECT]: including('gone'), '/home/lib/GEMINI.md': 'Lib.' })
    expect(sentFiles(result.preamble)).toEqual(['/home/lib/GEMINI.md', TOP])
    expect(warnings(result)).toContain('`gone` in `context.includeDirectories`')
  })
})

describe('which files', () => {
  test.each([
    [['!/home/*'], 'not-read'],
    [['!/home/*', '/home/shop/*'], 'sent'],
    [['!/home/'], 'sent'],
    [['!/home/shop/'], 'not-read'],
  ])('an extension with the overrides %j is %s', (overrides, fate) => {
    const result = preview({
      '/home/.gemini/extensions/a/gemini-extension.json': json({ name: 'db', version: '1' }),
      '/home/.gemini/extensions/a/GEMINI.md': 'Db.',
      '/home/.gemini/extensions/extension-enablement.json': json({ db: { overrides } }),
    })
    expect(result.source('/home/.gemini/extensions/a/GEMINI.md')).toMatchObject({ fate, scope: 'personal' })
  })

  test('without `MEMORY.md`, the usual names are the private memory', () => {
    const memory = '/home/.gemini/tmp/s/memory/GEMINI.md'
    const result = preview({ '/home/.gemini/projects.json': json({ projects: { '/home/shop': 's' } }), [memory]: 'M' })
    expect(result.preamble).toMatch(/^<loaded_context>\n<user_project_memory>\n/)
    expect(result.source(memory)).toMatchObject({ fate: 'sent', role: 'memory' })
  })

  test('the walk ends at `~/.gemini`', () => {
    const tree = { ...repository('/home'), '/home/GEMINI.md': 'Home.', '/home/.gemini/a/GEMINI.md': 'A.' }
    expect(sentFiles(preview(tree, { cwd: '/home/.gemini/a' }).preamble)).toEqual(['/home/.gemini/a/GEMINI.md'])
  })

  test.each([
    ['/home/shop/web/AGENTS.md', 'on read'],
    ['/home/AGENTS.md', 'above the project'],
    ['/home/other/AGENTS.md', 'not on its way'],
    ['/home/shop/CLAUDE.md', 'name not read'],
    ['/home/shop/agents.md', 'wrong letter case'],
    ['/home/.codex/AGENTS.md', 'not its personal file'],
  ])('with `AGENTS.md` among the names, %s is "%s"', (path, label) => {
    const place = placeIn({ ...SHOP, [OWN]: json({ context: { fileName: 'AGENTS.md' } }), [path]: 'Text.' })
    expect(new AgentView(geminiCli, place).verdictOn(path, path.includes('/.')).label).toBe(label)
  })

  test('Windows paths, with trust compared without case', () => {
    const tree = {
      ...repository('C:\\shop', win32),
      'C:\\shop\\GEMINI.md': '@docs/a.md',
      'C:\\shop\\docs\\a.md': 'In a.',
    }
    const options = { platform: 'win32', cwd: 'C:\\shop', home: 'C:\\me' }
    expect(previewOf(geminiCli, tree, options).source('C:\\shop\\docs\\a.md').fate).toBe('sent')
    const refusing = { ...tree, 'C:\\me\\.gemini\\trustedFolders.json': json({ 'c:\\SHOP': 'DO_NOT_TRUST' }) }
    expect(previewOf(geminiCli, refusing, options).preamble).toBe('')
  })

  test('a disk that ignores case gives a file once', () => {
    const tree = { '/home/shop/gemini.md': 'Lower.', [OWN]: json({ context: { fileName: 'Gemini.md' } }) }
    const result = previewOf(geminiCli, tree, { ignoresCase: true, platform: 'darwin' })
    expect(sentFiles(result.preamble)).toEqual(['/home/shop/Gemini.md'])
    expect(result.sources.filter(({ scope }) => scope !== 'personal')).toHaveLength(1)
  })
})

describe('imports', () => {
  test('each is a source after its importer, with its own reason', () => {
    const result = preview({
      [TOP]: '@a.md\n@gone.md @../out.md @dangling.md',
      '/home/shop/a.md': '@GEMINI.md',
      '/home/shop/dangling.md': { link: '../nowhere.md' },
    })
    expect(result.source(TOP)).toMatchObject({ role: 'guidance', importedBy: undefined })
    expect(result.sources.slice(2).map(({ mention, problem }) => [mention.line, mention.text, problem])).toEqual([
      [1, '@a.md', undefined],
      [2, '@gone.md', 'missing'],
      [2, '@../out.md', 'refused'],
      [2, '@dangling.md', 'refused'],
    ])
  })

  test('a sixth level is named in the tree form, and followed in the flat form', () => {
    const chain = Object.fromEntries(
      [1, 2, 3, 4, 5, 6].map((n) => [`/home/shop/${'n' + n}.md`, `@n${n + 1}.md @maria`]),
    )
    const tree = { ...chain, [TOP]: '@n1.md' }
    expect(preview(tree).source('/home/shop/n6.md').label).toBe('nested too deep')
    const flat = preview({ ...tree, ...FLAT })
    expect(flat.source('/home/shop/n6.md').fate).toBe('sent')
    expect(flat.source('/home/shop/n7.md').fate).toBe('missing')
    expect(flat.source('/home/shop/maria')).toBeUndefined()
  })

  test('a bomb ends at a named limit, and in the flat form each file comes once', () => {
    const levels = Array.from({ length: 9 }, (_, n) => [`/home/shop/n${n}.md`, `@n${(n + 1) % 9}.md\n`.repeat(60)])
    const tree = { ...Object.fromEntries(levels), [TOP]: '@n0.md' }
    expect(warnings(preview(tree))).toContain('too many imports')
    expect(preview({ ...tree, ...FLAT }).preamble.match(/^--- File:/gm)).toHaveLength(10)
  })

  test('an endless path is left as written', () => {
    const result = preview({ [TOP]: `@${'a/'.repeat(50_000)}` })
    expect(result.preamble).toContain('\n@a/a/')
    expect(warnings(result)).toContain('64 parts')
  })

  test('code is found as by the slow, plain rule', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom('`', '``', '```', ' @a ', 'x'), { size: 'medium' }), (parts) => {
        const text = parts.join('')
        const masked = text.replace(/(`+).*?\1/g, (code) => '-'.repeat(code.length))
        const found = mentionsIn(new SourceFile('', '', '', Buffer.from(text)))
        expect(found.map(({ from }) => from)).toEqual([...masked.matchAll(/@/g)].map(({ index }) => index))
      }),
      { seed: 1, numRuns: 2000 },
    )
  })
})
