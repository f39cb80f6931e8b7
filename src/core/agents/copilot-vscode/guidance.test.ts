import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { AgentView } from '../../preview/agent-view'
import { placeIn, previewOf, repository } from '../../preview/preview.test-helper'
import { SourceFile } from '../../text/source-file'
import { installedAgents } from '../installed'
import { copilotVscode } from '.'
import { headerOf } from './front-matter'
import { uriOrder } from './order'
import { matches, partsOf } from './patterns'

const SHOP = '/home/shop'
const PROFILE = '/home/.config/Code/User'
const RULES = `${SHOP}/.github/instructions`

const always = (text) => `---\napplyTo: "**"\n---\n${text}\n`
const settings = (values, folder = `${SHOP}/.vscode`) => ({ [`${folder}/settings.json`]: JSON.stringify(values) })
const view = (tree, options) => previewOf(copilotVscode, { ...repository(SHOP), ...tree }, options)
const pathsIn = (text, pattern) => [...text.matchAll(pattern)].map(([, path]) => path.replace(`${SHOP}/`, ''))
const attached = ({ preamble }) => pathsIn(preamble, /<attachment filePath="(.*)">/g)
const listed = ({ preamble }) => pathsIn(preamble, /^<file>(.*)<\/file>/gm)
const warnings = ({ caveats }) => caveats.flatMap(({ level, text }) => (level === 'warning' ? text : [])).join(' ')

describe('front matter', () => {
  test.each([
    ['a: "x", "y"', 'x'],
    ["a: 'it''s' # note", "it's"],
    ['a: "one\\ntwo \\u00e9"', 'one\ntwo é'],
    ['a: one\na: two', 'one'],
    ['a: one\n  two # note\nb: c', 'one two'],
    ['a:\n  one\n  two', 'one two'],
    ['a: C#', 'C#'],
    ['a: |\n  one\n\n  two\n\nb: c', 'one\n\ntwo\n'],
    ['a: >-\n  one\n  two\n\n  three', 'one two\nthree'],
    ['a: {x,y}/**', null],
    ['a:\n  b: c', null],
    ['a: [x, "y, z"] # note', ['x', 'y, z']],
    ['a:\n- x\n# note\n- "y"', ['x', 'y']],
    ['b:\n  a: inner', undefined],
  ])('%j gives %j, with either line end, closed or not', (lines, value) => {
    for (const text of [
      `---\n${lines}\n---\nText.`,
      `---\n${lines}\n`,
      `---\n${lines}\n---\n`.replaceAll('\n', '\r\n'),
    ])
      expect(headerOf(new SourceFile('/a', '/a', '', Buffer.from(text))).fields.get('a')).toEqual(value)
  })
})

describe('patterns', () => {
  test('are split outside braces and brackets', () => {
    expect(partsOf('*.{ts,js} , [a,b].md,,x')).toEqual(['*.{ts,js}', '[a,b].md', 'x'])
  })

  test.each([
    ...['src/*.ts', '*.TS', 'shop/web/**', '/home/**', '**/*.{js,ts}'].map((part) => [part, true]),
    ...['./web/**', '/web/**', 'web', 'web/', '!*.md', '(web|api)/**'].map((part) => [part, false]),
  ])('%s on a file in web/src is %s', (part, isMatch) => {
    expect(matches(part, `${SHOP}/web/src/a.ts`)).toBe(isMatch)
  })
})

describe('main files', () => {
  test('are ordered as localeCompare orders their URIs', () => {
    const path = fc.string({ unit: fc.constantFrom(...'aAbZ09_-./~ é') })
    const expected = (a, b) => Math.sign(encodeURI(a).localeCompare(encodeURI(b), 'en'))
    fc.assert(fc.property(path, path, (a, b) => uriOrder(a, b) === expected(a, b)))
    expect(uriOrder('agents.md', 'AGENTS.md')).toBe(-1)
  })

  test('lose a link to another, even one that would come first', () => {
    const tree = { [`${SHOP}/AGENTS.md`]: { link: 'CLAUDE.md' }, [`${SHOP}/CLAUDE.md`]: 'Text.' }
    expect(attached(view(tree))).toEqual(['CLAUDE.md'])
    expect(attached(view({ ...tree, ...settings({ 'chat.useClaudeMdFile': false }) }))).toEqual(['AGENTS.md'])
  })

  test.each([
    ['a linked worktree', { '/home/tree/.git': `gitdir: ${SHOP}/.git/worktrees/tree\n` }],
    ['a repository in the home folder', repository('/home')],
  ])('come from no parent in %s', (_, more) => {
    const on = settings({ 'chat.useCustomizationsInParentRepositories': true }, PROFILE)
    const preview = view({ ...on, ...more, '/home/tree/AGENTS.md': 'Above.' }, { cwd: '/home/tree/web' })
    expect(attached(preview)).toEqual([])
  })

  test('include the open folder’s own among the nested ones, unless the name is off', () => {
    const tree = { [`${SHOP}/AGENTS.md`]: 'Top.', [`${SHOP}/web/agents.md`]: 'Web.' }
    const on = { 'chat.useNestedAgentsMdFiles': true }
    const preview = view({ ...tree, ...settings(on) })
    expect([listed(preview), attached(preview)]).toEqual([['AGENTS.md', 'web/agents.md'], ['AGENTS.md']])
    expect(preview.preamble).toContain('<description>Instructions for the workspace</description>')
    expect(view({ ...tree, ...settings({ ...on, 'chat.useAgentsMdFile': false }) }).preamble).toBe('')
  })
})

test('nested files heed .gitignore with no repository', () => {
  const preview = previewOf(copilotVscode, {
    ...settings({ 'chat.useNestedAgentsMdFiles': true }),
    [`${SHOP}/.gitignore`]: 'out/\n',
    [`${SHOP}/web/.gitignore`]: '!out/\n',
    [`${SHOP}/out/AGENTS.md`]: 'Built.',
    [`${SHOP}/web/out/AGENTS.md`]: 'Kept.',
  })
  expect(listed(preview)).toEqual(['web/out/AGENTS.md'])
})

describe('modular files', () => {
  test('are searched for by at most 20 globs', () => {
    const globs = Object.fromEntries(Array.from({ length: 21 }, (_, at) => [`*/${at}`, true]))
    expect(warnings(view(settings({ 'chat.instructionsFilesLocations': globs })))).toContain('first 20 globs')
  })

  test('are walked five folders deep, with links last', () => {
    const preview = view({
      [`${RULES}/a.instructions.md`]: { link: '/home/a.md' },
      '/home/a.md': 'Linked.',
      [`${RULES}/b/c/d/e/f/copilot-instructions.md`]: '',
      [`${RULES}/b/c/d/e/f/g/deep.instructions.md`]: 'Deep.',
      [`${RULES}/Z.instructions.md`]: 'Capital.',
      [`${RULES}/.dot.instructions.md`]: 'Dot.',
      [`${SHOP}/.claude/rules/go.prompt.md`]: 'A prompt.',
    })
    expect(listed(preview).map((path) => path.split('/').at(-1))).toEqual([
      '.dot.instructions.md',
      'Z.instructions.md',
      'copilot-instructions.md',
      'a.instructions.md',
    ])
  })

  test('are only listed when attaching is off', () => {
    const off = settings({ 'chat.includeApplyingInstructions': false })
    const preview = view({ ...off, [`${RULES}/a.instructions.md`]: always('A.') })
    expect([listed(preview), attached(preview)]).toEqual([['.github/instructions/a.instructions.md'], []])
  })

  test('come from absolute folders and globs', () => {
    const preview = view({
      ...settings({ 'chat.instructionsFilesLocations': { '/team': true, 'apps/*/rules': true, other: false } }),
      '/team/a.instructions.md': always('A.'),
      [`${SHOP}/apps/web/rules/b.instructions.md`]: always('B.'),
      [`${SHOP}/apps/web/c.instructions.md`]: always('C.'),
      [`${SHOP}/other/d.instructions.md`]: always('D.'),
    })
    expect(attached(preview)).toEqual(['/team/a.instructions.md', 'apps/web/rules/b.instructions.md'])
  })
})

test('links are followed once each, from the last file found, and not from code or images', () => {
  const preview = view({
    ...settings({ 'chat.includeReferencedInstructions': true }),
    [`${SHOP}/.github/copilot-instructions.md`]:
      '[a](../a.prompt.md) [b](../b.agent.md) ![i](../i.md)\n```\n[i](../i.md)\n```\n[top](../AGENTS.md)',
    [`${SHOP}/a.prompt.md`]: '[x](x.md) [back](.github/copilot-instructions.md)',
    [`${SHOP}/b.agent.md`]: '#file:y.md',
    [`${SHOP}/AGENTS.md`]: '[i](i.md)',
    ...Object.fromEntries(['i', 'x', 'y'].map((name) => [`${SHOP}/${name}.md`, name])),
  })
  expect(attached(preview).slice(1)).toEqual(['a.prompt.md', 'b.agent.md', 'AGENTS.md', 'y.md', 'x.md'])
})

test('the deprecated setting’s files and texts are counted, in that order', () => {
  const key = 'github.copilot.chat.codeGeneration.instructions'
  const tree = { ...settings({ [key]: [{ text: 'Text.' }, { file: 'style.md' }] }), [`${SHOP}/style.md`]: 'File.' }
  const agentView = new AgentView(copilotVscode, placeIn(tree))
  expect(agentView.extras().extras).toMatchObject([{ name: key, state: 'sent', entry: 'File.\nText.' }])
  expect(agentView.sourceAt(`${SHOP}/style.md`).fate).toBe('sent')
})

test.each([
  ['AGENTS.md', `${SHOP}/web`, '`chat.useCustomizationsInParentRepositories` is off by default'],
  ['web/agents.md', SHOP, '`chat.useNestedAgentsMdFiles` is off by default'],
  ['web/claude.md', SHOP, 'can list only `AGENTS.md`'],
  ['CLAUDE.md', SHOP, '`chat.useClaudeMdFile` is off in `.vscode/settings.json`'],
  ['.github/instructions/a.md', SHOP, 'must end in `.instructions.md`'],
  ['.github/instructions/a/b/c/d/e/f/a.instructions.md', SHOP, 'only 5 folders deep'],
  ['.claude/rules/README.md', SHOP, 'but not `README.md`'],
  ['.claude/rules/a.agent.md', SHOP, 'takes it for an agent'],
  ['.github/prompts/go.prompt.md', SHOP, 'until you type `/go`'],
  ['.github/prompts/go.md', SHOP, 'end in `.prompt.md`'],
  ['docs/style.md', SHOP, '`chat.includeReferencedInstructions` is off by default'],
])('%s is passed over for a true reason', (name, cwd, reason) => {
  const tree = {
    ...repository(SHOP),
    ...settings({ 'chat.useClaudeMdFile': false }),
    [`${SHOP}/.github/copilot-instructions.md`]: '[style](../docs/style.md)',
    [`${SHOP}/${name}`]: 'Text.',
  }
  expect(new AgentView(copilotVscode, placeIn(tree, { cwd })).verdictOn(`${SHOP}/${name}`).reason).toContain(reason)
})

describe('the profile', () => {
  const windows = { platform: 'win32', home: 'C:\\Users\\me', cwd: 'C:\\shop' }

  test.each([
    ['/home/.config/Code - Insiders/User/prompts/a.instructions.md', {}],
    ['/home/Library/Application Support/Code/User/prompts/a.instructions.md', { platform: 'darwin' }],
    ['C:\\Users\\me\\AppData\\Roaming\\Code\\User\\prompts\\a.instructions.md', windows],
  ])('holds %s, and shows that the editor is installed', (path, options) => {
    const tree = { [path]: always('Mine.') }
    const preview = previewOf(copilotVscode, tree, options)
    expect([attached(preview), preview.source(path).scope]).toEqual([[path], 'personal'])
    expect(installedAgents(placeIn(tree, options).machine)).toHaveProperty(['copilot-vscode'])
  })

  test('follows APPDATA', () => {
    const path = 'D:\\data\\Code\\User\\prompts\\a.instructions.md'
    const options = { ...windows, env: { APPDATA: 'D:\\data' } }
    expect(attached(previewOf(copilotVscode, { [path]: always('Mine.') }, options))).toEqual([path])
  })

  test.each([
    [settings({}, '/home/.config/Code - Insiders/User'), 'none in `~/.config/Code - Insiders/User`'],
    [settings({}, `${PROFILE}/profiles/1a`), 'none in `~/.config/Code/User/profiles`'],
    [settings({ 'chat.defaultToCopilotHarness': true }), 'see Copilot CLI'],
    [{ [`${SHOP}/shop.code-workspace`]: '{}' }, 'this folder alone'],
    [{ [`${SHOP}/.vscode/settings.json`]: '{ "a": }' }, 'does not parse'],
  ])('is the default one, with a warning where another set-up may be in use', (tree, warning) => {
    const usual = { [`${PROFILE}/settings.json`]: '\uFEFF// Nothing yet.\n' }
    expect(warnings(view(usual))).toBe('')
    expect(warnings(view({ ...usual, ...tree }))).toContain(warning)
  })

  test('alone can make a folder personal, and never the home folder', () => {
    const added = (...folders) => ({
      'chat.instructionsFilesLocations': Object.fromEntries(folders.map((folder) => [folder, true])),
    })
    const tree = { ...settings(added('~/team', '~/', '~/shop/docs'), PROFILE), ...settings(added('~/.ssh')) }
    const places = copilotVscode.personal(new Run(placeIn(tree), ''))
    expect(places.flatMap(({ kind, path }) => (kind === 'rules' ? path : [])).slice(2)).toEqual([
      '/home/team',
      `${PROFILE}/prompts`,
    ])
  })
})
