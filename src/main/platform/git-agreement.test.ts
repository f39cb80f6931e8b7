// What Foreword reads from a repository, held against what git says of it.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { isFullRun } from '../../../scripts/full-run.mjs'
import { isIgnoredByGit, refuseMoveIntoIgnored } from '../../core/changes/moved-text'
import { ABSENT, textFile } from '../../core/disk/contents'
import { isKnownToBeTracked } from '../../core/disk/git-tracked'
import { Place } from '../../core/disk/place'
import { pathsInIndex } from '../../core/formats/git-index'
import { engineOn } from '../engine/engine.test-helper'
import { sandboxWith } from '../sandbox.test-helper'
import { nodeDisk } from './node-disk'

function setUp(files, initFlags = []) {
  const sandbox = sandboxWith({ 'home/work/shop': { dir: true }, ...files })
  const top = sandbox.path('home/work/shop')
  const env = { PATH: process.env.PATH, HOME: sandbox.home, GIT_CONFIG_SYSTEM: sandbox.path('gitconfig') }
  function git(args, input) {
    const { stdout, stderr, status } = spawnSync('git', args, { cwd: top, env, input, encoding: 'utf8' })
    if (status > 1) throw new Error(stderr)
    return stdout.split('\0').filter(Boolean)
  }
  git(['init', '-b', 'topic/one', ...initFlags])
  const place = () => new Place({ disk: nodeDisk, home: sandbox.home, env, platform: process.platform }, top)
  const at = (name) => sandbox.path(`home/work/shop/${name}`)
  function ignored(names) {
    const now = place()
    const ours = names.filter((name) => isIgnoredByGit(now, at(name)))
    expect(ours).toEqual(git(['check-ignore', '--stdin', '-z'], names.join('\0')))
    return ours
  }
  return { sandbox, git, place, at, ignored }
}

const inShop = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`home/work/shop/${name}`, text]))
const excluding = (name) => `[core]\n\texcludesFile = ~/${name}\n`
const includeIf = (condition) => ({ 'home/.gitconfig': `${excluding('a')}[includeIf "${condition}"]\npath = more` })

test.each([
  ['the default file', { 'home/.config/git/ignore': 'a.md' }, ['a.md']],
  ['an empty value', { 'home/.config/git/ignore': 'a.md', 'home/.gitconfig': '[core]\nexcludesFile =' }, []],
  ['the system’s config', { gitconfig: excluding('a') }, ['a.md']],
  ['XDG’s over the system’s', { gitconfig: excluding('a'), 'home/.config/git/config': excluding('b') }, ['b.md']],
  ['home’s over XDG’s', { 'home/.gitconfig': excluding('a'), 'home/.config/git/config': excluding('b') }, ['a.md']],
  ['an include', { 'home/.gitconfig': `${excluding('a')}[include]\npath = ~/more` }, ['b.md']],
  ['a line after an include', { 'home/.gitconfig': `[include]\npath = more\n${excluding('a')}` }, ['a.md']],
  [
    'a mark, CRLF and a continued line',
    { 'home/.gitconfig': '\uFEFF[core]\r\nexcludesFile = ~/\\\r\nb\r\n' },
    ['b.md'],
  ],
  ...[
    'gitdir:~/work/',
    'gitdir:./work/',
    'gitdir:shop/.git',
    'gitdir/i:WORK/',
    'gitdir:[vw]ork/',
    'onbranch:topic/',
  ].map((condition) => [condition, includeIf(condition), ['b.md']]),
  ...['gitdir:~/play/', 'gitdir:~/work', 'gitdir:WORK/', 'onbranch:topic', 'unknown:x'].map((condition) => [
    condition,
    includeIf(condition),
    ['a.md'],
  ]),
])('the personal ignore file is found as git finds it: %s', (_, configs, expected) => {
  const lists = { 'home/a': 'a.md', 'home/b': 'b.md', 'home/more': excluding('b') }
  const { ignored } = setUp({ ...lists, ...configs, ...inShop({ 'a.md': '', 'b.md': '' }) })
  expect(ignored(['a.md', 'b.md'])).toEqual(expected)
})

test('the repository’s own config counts, and can set off an include by its remote', () => {
  const { git, ignored } = setUp({
    ...includeIf('hasconfig:remote.*.url:https://example.com/**'),
    ...{ 'home/b': 'b.md', 'home/more': excluding('b') },
    ...inShop({ 'a.md': '', 'b.md': '', own: 'A.MD' }),
  })
  git(['remote', 'add', 'origin', 'https://example.com/team/shop'])
  expect(ignored(['a.md', 'b.md'])).toEqual(['b.md'])
  git(['config', 'core.excludesFile', 'own'])
  git(['config', 'core.ignoreCase', 'false'])
  expect(ignored(['a.md', 'b.md'])).toEqual([])
  git(['config', 'core.ignoreCase', 'true'])
  expect(ignored(['a.md', 'b.md'])).toEqual(['a.md'])
})

const oneOf = (text) => fc.constantFrom(...text.split(' '))
const folder = fc.array(oneOf('src Docs build .claude'), { maxLength: 3 })
const file = fc.tuple(folder, oneOf('a.md B.md c.log CLAUDE.local.md out #x !y')).map((parts) => parts.flat().join('/'))
const piece = oneOf(
  'src docs Docs BUILD build .claude * ** *.md *.MD b.md ?.md [a-c].* [!a].md *.local.* out o*t \\#x \\!y',
)
const rule = fc
  .tuple(oneOf('  ! / !/'), fc.array(piece, { minLength: 1, maxLength: 3 }), fc.constantFrom('', '', '/', ' ', '\r'))
  .map(([start, pieces, end]) => start + pieces.join('/') + end)
const rules = fc.array(rule, { minLength: 1, maxLength: 6 }).map((lines) => `${lines.join('\n')}\n`)
const tree = fc.record({
  names: fc.uniqueArray(file, { minLength: 20, maxLength: 30 }),
  lists: fc.array(fc.tuple(folder, rules), { maxLength: 4 }),
  general: fc.tuple(rules, rules, rules),
  ignoresCase: fc.boolean(),
})

test('ignore rules agree with `git check-ignore` on random trees', { timeout: 300_000 }, () => {
  const counts = { all: 0, ignored: 0 }
  const trees = fc.sample(tree, { seed: 13, numRuns: isFullRun ? 300 : 30 })
  for (const { names, lists, general, ignoresCase } of trees) {
    const { sandbox, git, ignored } = setUp({})
    sandbox.write({
      'home/.config/git/ignore': general[0],
      ...inShop({ '.git/info/exclude': general[1], '.gitignore': general[2] }),
      ...inShop(Object.fromEntries(lists.map(([parts, text]) => [[...parts, '.gitignore'].join('/'), text]))),
      ...inShop(Object.fromEntries(names.map((name) => [name, '']))),
    })
    git(['config', 'core.ignoreCase', String(ignoresCase)])
    git(['update-index', '--add', '--', ...names.slice(0, 3)])
    counts.all += names.length
    counts.ignored += ignored(names).length
  }
  expect(counts.ignored / counts.all).toBeGreaterThan(0.2)
  expect(counts.ignored / counts.all).toBeLessThan(0.8)
})

test.each([
  [2, 'sha1'],
  [3, 'sha1'],
  [4, 'sha1'],
  [2, 'sha256'],
  [4, 'sha256'],
])('an index of version %i with %s is read', (version, hash) => {
  const names = ['a', 'ab', 'größe/ü.md', `${'long'.repeat(35)}/a`, 'web/CLAUDE.local.md', 'web/z']
  const files = inShop(Object.fromEntries([...names, 'loose'].map((name) => [name, ''])))
  const { git, place, at } = setUp(files, [`--object-format=${hash}`])
  git(['add', ...names])
  if (version > 2) git(['update-index', '--skip-worktree', 'ab'])
  git(['update-index', '--index-version', String(version)])
  const bytes = readFileSync(at('.git/index'))
  expect(bytes[7]).toBe(version)
  expect([...names, 'loose'].filter((name) => isKnownToBeTracked(place(), at(name)))).toEqual(names)
  expect(pathsInIndex(bytes.subarray(0, 200), hash === 'sha1' ? 20 : 32)).toBeUndefined()
})

test('text may move into a file that is listed as ignored, once git tracks it', () => {
  const { git, place, at } = setUp(inShop({ '.gitignore': 'b.md', 'a.md': 'Rule.\n', 'b.md': '' }))
  const writes = [
    { path: at('a.md'), before: textFile('Rule.\n'), after: ABSENT },
    { path: at('b.md'), before: textFile(''), after: textFile('Rule.\n') },
  ]
  expect(() => refuseMoveIntoIgnored(place().machine, writes)).toThrow('which git ignores')
  git(['add', '--force', 'b.md'])
  expect(() => refuseMoveIntoIgnored(place().machine, writes)).not.toThrow()
})

test('a tracked local file can be added to .gitignore, and is reported until git lets it go', async () => {
  const { sandbox, git, at } = setUp(inShop({ 'CLAUDE.md': 'Ours.\n', 'CLAUDE.local.md': 'Mine.\n' }))
  git(['add', '.'])
  const { add, call, findings, apply } = engineOn(sandbox, ['claude-code'])
  const titles = async () =>
    (await findings()).filter(({ id }) => id === 'local-file-tracked').map(({ title }) => title)
  await add(sandbox.path('home/work/shop'))
  expect(await titles()).toEqual(['A local file is not git-ignored'])
  const { group } = (await findings()).find(({ id }) => id === 'local-file-tracked')
  await apply(await call('findings.planFix', { group, means: 'files' }))
  expect(readFileSync(at('.gitignore'), 'utf8')).toBe('CLAUDE.local.md\n')
  await vi.waitFor(async () => expect(await titles()).toEqual(['Git tracks a local file']), 10_000)
  git(['rm', '--cached', 'CLAUDE.local.md'])
  await vi.waitFor(async () => expect(await titles()).toEqual([]), 10_000)
})
