import { chmodSync, renameSync, rmSync } from 'node:fs'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Failure, preview } from '../../../core'
import { runs } from '../../../core/formats/fuzz.test-helper'
import { NOTHING, repositoryWith, rules } from './repository.test-helper'
import { Git } from './run'

const skill = (name) => `---\nname: ${name}\ndescription: How to ${name}.\n---\nSteps.\n`
const text = fc.constantFrom(
  '',
  'Use tabs.\n',
  'See\r\n@docs/style.md\r\n',
  '@AGENTS.md\n',
  '\uFEFFÉcrire.',
  rules(350),
)
const link = (...targets) => fc.constantFrom(...targets).map((target) => ({ link: target }))
const below = (files) => fc.record(files, { requiredKeys: [] }).map((inner) => ({ inner }))
const skills = below({
  'ship/SKILL.md': fc.constant(skill('ship')),
  'ship/run.sh': text,
  'test/SKILL.md': fc.constant(skill('test')),
})

// A name may be a file in one revision, and a link or a folder in the next.
const trees = fc.record(
  {
    'AGENTS.md': fc.oneof(text, link('docs/style.md', 'nowhere.md')),
    'CLAUDE.md': fc.oneof(text, link('AGENTS.md')),
    'GEMINI.md': fc.oneof(text, below({ 'AGENTS.md': text })),
    docs: fc.oneof(below({ 'style.md': text }), link('api'), text),
    api: below({ 'AGENTS.md': text, 'CLAUDE.md': link('../AGENTS.md'), 'style.md': text, 'a b/é\t.md': text }),
    '.agents/skills': skills,
    '.claude/skills': fc.oneof(skills, link('../.agents/skills')),
    '.claude/rules/one.md': text,
    '.cursor/rules/one.mdc': fc.constant('---\nalwaysApply: true\n---\nBe brief.\n'),
    '.github/copilot-instructions.md': text,
  },
  { requiredKeys: [] },
)

const flat = (tree) =>
  Object.fromEntries(
    Object.entries(tree).flatMap(([name, entry]) =>
      entry.inner ? Object.entries(entry.inner).map(([inner, each]) => [`${name}/${inner}`, each]) : [[name, entry]],
    ),
  )

function everything({ disk }, folder) {
  const entries = disk.entries(folder).filter(({ name }) => name !== '.git')
  return Object.fromEntries(
    entries.map(({ name, kind }) => {
      const at = `${folder}/${name}`
      const { target, isExecutable, size } = disk.stat(at)
      if (kind !== 'file') return [name, target ?? everything({ disk }, at)]
      return [name, [isExecutable, size, Buffer.from(disk.bytes(at)).toString()]]
    }),
  )
}

/** The order in which a file system lists a folder is its own, and git does not keep it. */
function inByteOrder({ disk, ...host }) {
  const entries = (folder) => {
    const listed = disk.entries(folder)
    return listed instanceof Failure ? listed : listed.toSorted((a, b) => (a.name < b.name ? -1 : 1))
  }
  return { ...host, disk: Object.assign(Object.create(disk), { entries }) }
}

test('a mounted revision gives every agent what a checkout of it does', { timeout: 120_000 }, () => {
  const property = fc.property(trees, trees, trees, fc.boolean(), (first, second, unsaved, staged) => {
    const { top, git, write, commit, sides, machine } = repositoryWith({ '.gitignore': '*.local.md\n' })
    function replaceWith(tree, mode) {
      for (const name of [
        'AGENTS.md',
        'CLAUDE.md',
        'GEMINI.md',
        'docs',
        'api',
        '.agents',
        '.claude',
        '.cursor',
        '.github',
      ])
        rmSync(`${top}/${name}`, { recursive: true, force: true })
      write({ ...flat(tree), 'src/main.sh': 'true\n' })
      chmodSync(`${top}/src/main.sh`, mode)
    }
    const seen = (on) => [
      everything(on, top),
      [top, `${top}/src`, `${top}/api`]
        .filter((cwd) => !(on.disk.stat(cwd) instanceof Failure))
        .map((cwd) => preview(inByteOrder(on), { cwd, read: 'api/x.ts' })),
    ]
    write({ 'CLAUDE.local.md': 'Mine.\n' })
    replaceWith(first, 0o755)
    commit()
    replaceWith(second, 0o644)
    git('add', '--all')
    const index = git('write-tree')
    replaceWith(unsaved, 0o755)

    const mounted = seen(sides({ staged })[staged ? 'after' : 'before'])
    git('add', '--all')
    git('read-tree', '--reset', '-u', staged ? index : 'HEAD')
    git('clean', '-fd')
    expect(mounted).toEqual(seen(machine))
  })
  fc.assert(property, { ...runs(12), endOnFailure: true })
})

test('personal files are on both sides, and other new files belong to the change', () => {
  const { write, git, compare } = repositoryWith({ 'CLAUDE.md': 'Use tabs.\n', '.gitignore': 'mine/\n' })
  write({ 'CLAUDE.local.md': 'Mine.\n', 'mine/CLAUDE.md': 'Mine too.\n' })
  expect(compare({}, ['claude-code'])).toMatchObject(NOTHING)
  write({ 'api/CLAUDE.md': 'New.\n' })
  expect(compare({}, ['claude-code']).rows).toMatchObject([{ folders: ['api'], gained: [{ path: 'api/CLAUDE.md' }] }])
  git('add', '--intent-to-add', 'api')
  expect(compare({ staged: true }, ['claude-code'])).toMatchObject(NOTHING)
  git('add', 'CLAUDE.local.md')
  expect(compare({ staged: true }, ['claude-code']).findings).toMatchObject([
    { id: 'local-file-tracked', change: 'new' },
  ])
})

test.each([
  ['autocrlf', {}, 'true'],
  ['an attribute', { '.gitattributes': '*.md text eol=crlf\n' }, 'false'],
])('line ends that git converts by %s are no change', (_, files, autocrlf) => {
  const { git, write, compare } = repositoryWith({ ...files, 'AGENTS.md': rules(3), 'api/AGENTS.md': rules(400) })
  git('config', 'core.autocrlf', autocrlf)
  write({ 'AGENTS.md': null, api: null })
  git('checkout', '.')
  expect(compare()).toMatchObject(NOTHING)
  const growth = (text) => {
    write({ 'AGENTS.md': text })
    const [{ before, after }] = compare().rows
    return after - before
  }
  expect(growth(rules(4).replaceAll('\n', '\r\n'))).toBe(101)
  expect(growth(rules(4))).toBe(100)
})

test('line ends that git keeps are a change', () => {
  const { write, compare } = repositoryWith({ 'AGENTS.md': rules(3) })
  write({ 'AGENTS.md': rules(3).replaceAll('\n', '\r\n') })
  expect(compare().rows).toMatchObject([{ gained: [], lost: [] }])
})

test('a sparse checkout has deleted nothing', () => {
  const { git, compare } = repositoryWith({
    'AGENTS.md': 'Top.\n',
    'api/AGENTS.md': 'API.\n',
    'web/AGENTS.md': 'Web.\n',
  })
  git('sparse-checkout', 'set', '--sparse-index', 'web')
  for (const staged of [false, true]) expect(compare({ staged })).toMatchObject(NOTHING)
})

test('a submodule is a folder, whose files are not compared', () => {
  const { top, git, commit, compare, sides } = repositoryWith({ 'AGENTS.md': 'Top.\n', 'lib/AGENTS.md': 'Lib.\n' })
  git('rm', '-r', '--cached', 'lib')
  const inLib = (...args) => git('-C', 'lib', ...args)
  inLib('init')
  inLib('add', '.')
  inLib('commit', '-m', 'First')
  commit()
  expect(compare()).toMatchObject({ ...NOTHING, caveats: [] })
  inLib('commit', '--allow-empty', '-m', 'Second')
  git('add', 'lib')
  expect(compare().caveats).toEqual(['Not compared, because they are submodules whose commit changes: `lib`.'])
  renameSync(`${top}/lib`, `${top}/../lib`)
  expect(sides().before.disk.entries(`${top}/lib`)).toEqual([])
})

test('git is not started for each file of a change to many', () => {
  const files = (text) =>
    Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`p${n}/AGENTS.md`, `${text} ${n}.\n`]))
  const { write, compare } = repositoryWith(files('Old'))
  write(files('New'))
  const started = vi.spyOn(Git.prototype, 'attempt')
  onTestFinished(() => started.mockRestore())
  expect(compare().rows.map(({ lost }) => lost.length)).toEqual(Array(40).fill(1))
  expect(started.mock.calls.length).toBeLessThan(30)
})
