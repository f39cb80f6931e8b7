import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { CLI, environmentOf } from './doors.mjs'
import { expect, test as base } from './fixtures'

const test = base.extend({
  async home({ sandbox }, use) {
    const read = (name) => readFileSync(sandbox.path(`home/${name}`), 'utf8')
    function run(words, data = 'data') {
      const env = { ...environmentOf(sandbox), FOREWORD_DATA_DIR: sandbox.path(data) }
      return spawnSync(process.execPath, [CLI, ...words.split(' ')], { cwd: sandbox.home, env, encoding: 'utf8' })
    }
    /** The exit status, and then each row's state. */
    function sync(words, data) {
      const { status, stdout } = run(`sync --from ~/lib --json ${words}`, data)
      return [status, ...JSON.parse(stdout).map(({ state }) => state)]
    }
    const edit = (name, from, to) => sandbox.write({ [`home/${name}`]: read(name).replace(from, to) })
    await use({ read, run, sync, edit })
  },
})

test('sync adds, merges and leaves a conflict, as one change', ({ sandbox, home: { read, run, sync, edit } }) => {
  sandbox.write({
    'home/a': { git: true },
    'home/b': { git: true },
    'home/lib/rules.md': '## Rules\n\n- One.\n- Two.\n',
  })
  expect(run('sync a b --from lib --add rules --agent codex').stdout).toMatch(/To commit:\n {2}~.a +AGENTS.md\n {2}~.b/)
  edit('a/AGENTS.md', 'Two', 'Second')
  edit('b/AGENTS.md', 'One', 'Uno')
  expect(sync('a b --check')).toEqual([0, 'edited', 'edited'])

  edit('lib/rules.md', 'One', 'First')
  expect(sync('a b --check', 'none')).toEqual([1, 'conflict', 'conflict'])
  expect(existsSync(sandbox.path('none'))).toBe(false)
  expect(sync('a --check')).toEqual([1, 'behind'])
  expect(sync('a --dry-run')).toEqual([0, 'behind'])
  expect(sync('a b')).toEqual([1, 'edited', 'conflict'])
  expect(read('a/AGENTS.md')).toContain('- First.\n- Second.\n')
  expect(read('b/AGENTS.md')).toContain('- Uno.\n- Two.\n')
  run('undo')
  expect(read('a/AGENTS.md')).toContain('- One.\n- Second.\n')
})

test('an older library does not take a project back unawares', ({ sandbox, home: { read, run, sync, edit } }) => {
  sandbox.write({ 'home/a': { git: true }, 'home/lib/rules.md': '- One.\n', 'home/theirs/rules.md': '- One.\n' })
  run('sync a --from theirs --add rules --agent codex', 'teammate')
  expect(sync('a')).toEqual([0, 'current'])
  edit('theirs/rules.md', 'One', 'Two')
  expect(run('sync a --from theirs', 'teammate').stderr).not.toContain('backwards')
  expect(sync('a')).toEqual([1, 'conflict'])
  expect(read('a/AGENTS.md')).toContain('- Two.')

  // With no history, the order of the two texts cannot be told.
  expect(run('sync a --from lib', 'new').stderr).toContain('goes backwards')
  run('undo', 'new')
  expect(sync('a --check', 'new')).toEqual([1, 'behind'])
  edit('lib/rules.md', 'One', 'Two')
  expect(sync('a')).toEqual([0, 'current'])
})

test('sync sets up personal rules on a new machine', ({ sandbox, home: { run, sync } }) => {
  sandbox.write({ 'home/lib/personal.md': 'Be brief.\n' })
  expect(sync('--personal --agent codex --check')).toEqual([1, 'missing'])
  expect(run('sync --personal --from ~/lib').status).toBe(0)
  expect(run('sync --personal --from ~/lib --agent codex,cursor').stdout).toMatch(/User Rules.*\n\nBe brief/)
  expect(run('preview --agent codex').stdout.match(/Be brief/g)).toHaveLength(1)
})
