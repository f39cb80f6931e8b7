import { chmodSync, copyFileSync, existsSync, readdirSync, utimesSync } from 'node:fs'
import { expect, test } from 'vitest'
import { defaultBranch } from './commits'
import { NOTHING, repositoryWith } from './repository.test-helper'
import { Git } from './run'
import { gitAt } from './sides'

const ONE = { 'AGENTS.md': 'Use tabs.\n' }
const TWO = { 'AGENTS.md': 'Use tabs.\nRun the tests.\n' }
const SECOND_LINE = { rows: [{ gained: [{ path: 'AGENTS.md', from: 2, to: 2 }], lost: [] }] }

/** A program that leaves a file in `marks`. */
function marker(sandbox, name) {
  sandbox.write({ marks: { dir: true }, [name]: `#!/bin/sh\ntouch $ROOT/marks/${name.split('/').at(-1)}\n` })
  chmodSync(sandbox.path(name), 0o755)
  return sandbox.path(name)
}

test('nothing that a repository configures is run', () => {
  const { sandbox, top, git, commit, write, compare, machine } = repositoryWith({ ...ONE, 'a/AGENTS.md': 'A.\n' })
  commit({ ...TWO, '.gitattributes': '* diff=own\na/* filter=own\n' })
  const keys = ['core.fsmonitor', 'core.pager', 'diff.external', 'diff.own.textconv', 'filter.own.clean']
  for (const key of [...keys, 'filter.own.smudge', 'pager.ls-files']) git('config', key, marker(sandbox, key))
  for (const hook of ['post-index-change', 'reference-transaction']) marker(sandbox, `home/shop/.git/hooks/${hook}`)
  marker(sandbox, 'home/shop/git')
  machine.env = { ...machine.env, PATH: `.::${machine.env.PATH}` }
  write({ 'a/AGENTS.md': 'B.\n' })
  // Git cannot then tell by its time that a file is unchanged.
  utimesSync(`${top}/.git/index`, 1, 1)

  for (const end of [{}, { staged: true }, { head: 'HEAD' }])
    expect(compare({ base: 'HEAD~', ...end })).toMatchObject({
      ...SECOND_LINE,
      caveats: ['Not compared, because git stores them through a filter: `a/AGENTS.md`.'],
    })
  expect(readdirSync(sandbox.path('marks'))).toEqual([])

  git('diff', 'HEAD~')
  expect(readdirSync(sandbox.path('marks'))).toEqual(expect.arrayContaining(['core.fsmonitor', 'filter.own.clean']))
})

test.each(['blob:none', 'tree:0'])('a partial clone (%s) fetches nothing, and says what to do', (filter) => {
  const { sandbox, top, git, commit, compare } = repositoryWith(ONE)
  commit(TWO)
  git('config', 'uploadpack.allowFilter', 'true')
  const clone = sandbox.path('home/clone')
  git('clone', `--filter=${filter}`, `file://${top}`, clone)
  sandbox.git(clone, 'config', 'protocol.ext.allow', 'always')
  sandbox.git(clone, 'config', 'remote.origin.url', `ext::${marker(sandbox, 'remote')}`)
  expect(() => compare({ base: 'HEAD~' }, ['codex'], clone)).toThrow(/lacks files of that revision.*--refetch/)
  expect(existsSync(sandbox.path('marks/remote'))).toBe(false)
})

test('each thing that stands in the way is said in one line', () => {
  const { sandbox, top, git, commit, compare, machine, write } = repositoryWith()
  expect(() => gitAt(machine, sandbox.home)).toThrow(/is not in a git repository/)
  expect(() => gitAt({ ...machine, env: { PATH: sandbox.home } }, top)).toThrow(/needs git/)
  expect(() => compare()).toThrow(/no commits yet/)
  write(ONE)
  git('add', '.')
  expect(compare({ staged: true }).rows).toMatchObject([{ before: 0, gained: [{ from: 1, to: 1 }] }])
  commit()
  commit(TWO)
  for (const base of ['nope', '--output=x', 'HEAD:AGENTS.md', '^HEAD', '', 'HEAD@{9}'])
    expect(() => compare({ base }), base).toThrow(/^There is no revision/)

  git('branch', 'old', 'HEAD~')
  const clone = sandbox.path('home/clone')
  git('clone', '--depth=1', '--no-single-branch', `file://${top}`, clone)
  const inClone = (base) => () => compare({ base }, ['codex'], clone)
  expect(inClone('HEAD~')).toThrow(/shallow clone lacks `HEAD~`.*fetch-depth: 0/)
  expect(inClone('origin/old')).toThrow(/shallow clone does not reach back/)
  expect(inClone('old')).toThrow('Use `origin/old`.')
  expect([clone, top].map((at) => defaultBranch(gitAt(machine, at)))).toEqual(['origin/main', 'main'])

  git('checkout', 'old')
  commit({ 'AGENTS.md': 'Use spaces.\n' })
  expect(() => git('merge', 'main')).toThrow()
  expect(() => compare({ staged: true })).toThrow(/have conflicts/)
  git('merge', '--abort')

  git('checkout', '--orphan', 'apart')
  commit()
  expect(() => compare({ base: 'main' })).toThrow(/no commit in common/)
  machine.env = { ...machine.env, GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' }
  expect(() => compare()).toThrow(/^Git does not trust .*safe\.directory[^\n]*$/)
})

test('the index that a hook is given counts, and only in its own repository', () => {
  const { sandbox, top, git, write, compare, machine } = repositoryWith(ONE)
  copyFileSync(`${top}/.git/index`, sandbox.path('unchanged'))
  write(TWO)
  git('add', '.')
  copyFileSync(`${top}/.git/index`, `${top}/.git/next-index`)
  copyFileSync(sandbox.path('unchanged'), `${top}/.git/index`)
  expect(compare({ staged: true })).toMatchObject(NOTHING)
  machine.env = { ...machine.env, GIT_INDEX_FILE: '.git/next-index' }
  expect(compare({ staged: true })).toMatchObject(SECOND_LINE)
  expect(gitAt(machine, top, sandbox.home).output(['ls-files', '-s']).toString().trim()).toBe(git('ls-files', '-s'))
})

test('a linked worktree of a SHA-256 repository', () => {
  const { sandbox, git, compare, machine } = repositoryWith(ONE, ['--object-format=sha256'])
  const linked = sandbox.path('home/linked')
  git('worktree', 'add', linked)
  sandbox.write({ 'home/linked/AGENTS.md': TWO['AGENTS.md'], 'home/linked/src': { dir: true } })
  sandbox.git(linked, 'add', '.')
  for (const staged of [false, true])
    expect(compare({ base: 'main', staged }, ['codex'], linked)).toMatchObject(SECOND_LINE)
  expect(gitAt(machine, `${linked}/src`).folder).toBe(linked)
})

test('a transport is used only if it is asked for', async () => {
  const { top, machine } = repositoryWith(ONE)
  const list = (protocols) =>
    new Git({ folder: top, env: machine.env, protocols }).attemptAsync(['ls-remote', '--', `file://${top}`])
  expect((await list([])).errors).toContain("transport 'file' not allowed")
  expect((await list(['file'])).output.toString()).toContain('refs/heads/main')
})
