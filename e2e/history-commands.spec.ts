import { execFile, spawnSync } from 'node:child_process'
import { existsSync, linkSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { isFullRun } from '../scripts/full-run.mjs'
import { CLI, environmentOf } from './doors.mjs'
import { expect, test as base } from './fixtures'
import { SHOP } from './shop.mjs'

const test = base.extend({
  /** The command, with standard input, and what to look at afterwards. */
  async shop({ sandbox }, use) {
    const options = { cwd: sandbox.path(SHOP), env: environmentOf(sandbox), encoding: 'utf8' }
    const run = (args, input = '', { node = [], env } = {}) =>
      spawnSync(process.execPath, [...node, CLI, ...args], { ...options, input, env: { ...options.env, ...env } })
    await use({
      options,
      run,
      json: (args, input) => JSON.parse(run([...args, '--json'], input).stdout),
      read: (name = 'AGENTS.md', encoding = 'utf8') => readFileSync(join(options.cwd, name), encoding),
      git: (...args) => sandbox.git(sandbox.root, '--git-dir', sandbox.path('data/history.git'), ...args),
    })
  },
})

test('save, history, restore and undo work across runs', ({ shop: { run, json, read } }) => {
  const original = read()
  const bytes = Buffer.from('efbbbf610d0aff00', 'hex')
  expect(json(['save', 'AGENTS.md'], bytes)).toMatchObject({ changed: true, warnings: [] })
  expect(read('AGENTS.md', 'hex')).toBe(bytes.toString('hex'))
  expect(json(['save', 'AGENTS.md'], bytes)).toMatchObject({ changed: false, id: null })
  expect(run(['save', 'AGENTS.md'], 'two')).toMatchObject({ status: 0, stderr: expect.stringContaining('not UTF-8') })

  const versions = json(['history', 'AGENTS.md'])
  expect(versions.map(({ kind }) => kind)).toEqual(['saved', 'saved', 'first-seen'])
  expect(run(['history', 'AGENTS.md']).stdout).toContain(versions[2].version.slice(0, 8))
  run(['restore', 'AGENTS.md', versions[2].version.slice(0, 8)])
  expect(read()).toBe(original)
  run(['undo'])
  expect(read()).toBe('two')
  run(['undo'])
  run(['undo'])
  expect([read(), run(['undo']).status]).toEqual([original, 1])
})

test('both names of a hard-linked file show its versions', ({ shop: { options, run, json, read } }) => {
  const original = read()
  linkSync(join(options.cwd, 'AGENTS.md'), join(options.cwd, 'GEMINI.md'))
  run(['save', 'GEMINI.md'], 'x')
  const versions = json(['history', 'AGENTS.md'])
  expect([versions.length, json(['history', 'GEMINI.md'])]).toEqual([2, versions])
  run(['restore', 'AGENTS.md', versions[1].version])
  expect([read(), read('GEMINI.md')]).toEqual([original, original])
})

test('snapshot records projects, personal files and any other file that history knows', ({ shop, sandbox }) => {
  const [personal, other] = ['home/.codex/AGENTS.md', 'home/other/AGENTS.md'].map((name) => sandbox.path(name))
  sandbox.write({ 'home/.codex/AGENTS.md': 'mine' })
  shop.run(['add', '.'])
  shop.run(['save', other], 'one')
  const first = shop.json(['snapshot']).map(({ path }) => path)
  expect(first).toEqual(expect.arrayContaining([personal, sandbox.path(`${SHOP}/AGENTS.md`)]))
  expect(shop.json(['snapshot'])).toEqual([])

  rmSync(personal)
  sandbox.write({ 'home/other/AGENTS.md': 'two' })
  expect(Object.fromEntries(shop.json(['snapshot']).map(({ path, state }) => [path, state]))).toEqual({
    [personal]: 'absent',
    [other]: 'file',
  })
  shop.run(['restore', personal, shop.json(['history', personal])[1].version])
  expect(readFileSync(personal, 'utf8')).toBe('mine')
})

test('a refusal exits 1 and wrong input 2, each with one line', ({ shop: { run, read }, sandbox }) => {
  sandbox.write({
    'home/notes.txt': 'mine',
    'home/imported.md': 'mine',
    [`${SHOP}/a/AGENTS.md`]: { link: '$ROOT/home/notes.txt' },
    [`${SHOP}/CLAUDE.local.md`]: '@~/imported.md',
  })
  const original = read()
  const mistakes = [
    [['save', 'a/AGENTS.md'], 1, sandbox.path('home/notes.txt')],
    [['save', '../../imported.md'], 1, '--yes'],
    [['save', '.git/AGENTS.md', '--yes'], 1, '`.git`'],
    [['save', 'main.c'], 2, 'only guidance'],
    [['save', 'apps'], 2, 'a folder'],
    [['save', 'AGENTS.md'], 2, '16 MiB', Buffer.alloc(2 ** 24 + 1)],
    [['restore', 'AGENTS.md', 'abcdef'], 2, 'no version'],
  ]
  for (const [args, expected, cause, input = 'new'] of mistakes) {
    const { status, stdout, stderr } = run(args, input)
    expect({ args, status, stdout, lines: stderr.split('\n').length }).toEqual({
      args,
      status: expected,
      stdout: '',
      lines: 2,
    })
    expect(stderr).toContain(cause)
  }
  expect([read(), read('a/AGENTS.md')]).toEqual([original, 'mine'])
  expect([run(['save', 'a/AGENTS.md', '--yes'], 'one').status, run(['save', 'a/AGENTS.md'], 'two').status]).toEqual([
    0, 0,
  ])
  expect(read('../../notes.txt')).toBe('two')
})

test('a file that is two imports out of the project needs --yes too', ({ shop: { options, run, read }, sandbox }) => {
  sandbox.write({
    'home/.claude.json': JSON.stringify({ projects: { [options.cwd]: { hasClaudeMdExternalIncludesApproved: true } } }),
    [`${SHOP}/CLAUDE.local.md`]: '@~/notes/a.md\n',
    'home/notes/a.md': '@b.md\n',
    'home/notes/b.md': 'Mine.',
  })
  const file = '../../notes/b.md'
  expect([run(['save', file], 'New.').status, read(file)]).toEqual([1, 'Mine.'])
  expect([run(['save', file, '--yes'], 'New.').status, read(file)]).toEqual([0, 'New.'])
})

test('eight writers at once lose no version', async ({ shop: { options, json, read, git } }) => {
  const save = (text) =>
    new Promise((resolve, reject) => {
      const done = (error) => (error ? reject(error) : resolve())
      execFile(process.execPath, [CLI, 'save', 'AGENTS.md'], options, done).stdin.end(text)
    })
  const texts = [...'abcdefgh'].map((writer) => [1, 2, 3].map((turn) => `${writer}${turn}`))
  await Promise.all(
    texts.map(async (own) => {
      for (const text of own) await save(text)
    }),
  )
  const stored = json(['history', 'AGENTS.md']).map(({ version }) => git('show', `${version}:AGENTS.md`))
  expect(stored.slice(0, -1).sort()).toEqual(texts.flat())
  expect(read()).toBe(stored[0])
  git('fsck', '--strict')
})

test.describe('on systems with signals and limits', () => {
  test.skip(process.platform === 'win32')

  test('a write that the system cuts short leaves the old text', ({ shop: { options, read }, sandbox }) => {
    const [original, names] = [read(), readdirSync(sandbox.path(SHOP))]
    // The text is within the limit once history has compressed it.
    const script = 'ulimit -f 64; exec "$@"'
    const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, 'save', 'AGENTS.md'], {
      ...options,
      input: 'A rule.\n'.repeat(50_000),
    })
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('Nothing was changed.') })
    expect([read(), readdirSync(sandbox.path(SHOP))]).toEqual([original, names])
  })

  const kills = isFullRun ? 50 : 15
  for (const seed of [1, 2, 3, 4]) {
    const title = `a kill at ${kills} points of saving loses nothing (seed ${seed})`
    test(title, { tag: seed === 1 ? [] : '@full' }, ({ shop: { run, read, git }, sandbox }) => {
      test.setTimeout(240_000)
      const node = ['--require', join(import.meta.dirname, 'kill-at.cjs')]
      const names = readdirSync(sandbox.path(SHOP))
      const text = (label) => `${label}\n`.repeat(2000)
      // Each save that is killed has an outside change to record. With the first seed it has to make the history too.
      const prepare = (label) => {
        if (seed === 1) rmSync(sandbox.path('data'), { recursive: true })
        sandbox.write({ [`${SHOP}/AGENTS.md`]: text(label) })
      }
      run(['save', 'AGENTS.md'], 'first')
      prepare('outside')
      const moments = Number(run(['save', 'AGENTS.md'], 'counted', { node }).stderr)
      expect(moments).toBeGreaterThan(100)

      let random = seed * 7919
      for (const points = new Set(); points.size < kills;) {
        const point = 1 + ((random = (random * 48_271) % (2 ** 31 - 1)) % moments)
        if (points.has(point)) continue
        const [old, killed, next] = ['old', 'killed', 'next'].map((label) => text(`${label} ${point}`))
        prepare(`old ${point}`)
        const { signal, status } = run(['save', 'AGENTS.md'], killed, { node, env: { KILL_AT: String(point) } })
        // A save that has fewer folders to make can end before a late point, and does not count.
        if (signal === 'SIGKILL') points.add(point)
        else expect(status).toBe(0)
        const left = read()
        expect([old, killed], `at ${point}`).toContain(left)
        if (existsSync(sandbox.path('data/history.git'))) git('fsck', '--strict')

        const lock = sandbox.path('data/history.git.lock')
        if (existsSync(lock)) utimesSync(lock, 0, 0)
        expect(run(['save', 'AGENTS.md'], next), `at ${point}`).toMatchObject({ status: 0, stderr: '' })
        expect([read(), readdirSync(sandbox.path(SHOP))]).toEqual([next, names])
        const expected = [...new Set([next, left, old])]
        const ref = git('for-each-ref', '--format=%(refname)', 'refs/files').trim()
        expect(git('show', ...expected.map((_, back) => `${ref}~${back}:AGENTS.md`))).toBe(expected.join(''))
      }
    })
  }
})
