import { existsSync, mkdirSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { reftables, SWITCHED_AT } from '../../core/disk/reftables.test-helper'
import { History } from './history'
import { FILE, historyWith } from './history.test-helper'

const kinds = (versions) => versions.map(({ kind, state }) => `${kind} ${state}`)

test('records a first sight, a save, an outside change and a deletion, in a form that git reads', async () => {
  const { sandbox, at, observe, save, versions, texts, restore, read, git } = historyWith({ [FILE]: 'a\nb\n' })
  expect(kinds(await observe(FILE))).toEqual(['first-seen file'])
  expect(await observe(FILE)).toEqual([])
  await save(FILE, 'a\nc\nd\n')
  sandbox.write({ [FILE]: 'a\nc\ne\n' })
  await observe(FILE)
  rmSync(at(FILE))
  await observe()

  const all = await versions(FILE)
  expect(kinds(all)).toEqual(['outside absent', 'outside file', 'saved file', 'first-seen file'])
  expect(all.map(({ added, removed }) => `+${added} -${removed}`)).toEqual(['+0 -3', '+1 -1', '+2 -1', '+2 -0'])
  expect(all.map(({ previous }) => previous)).toEqual([...all.slice(1).map(({ version }) => version), undefined])
  await restore(FILE, all[2])
  expect(read(FILE)).toBe('a\nc\nd\n')
  expect(await texts(FILE)).toHaveLength(5)
  expect(git('log', '--all', '-p')).toContain('-b\n+c\n+d\n')
  git('fsck', '--strict')
})

test('an unchanged file is passed over without the lock, and one of the same size and time is not', async () => {
  const { sandbox, at, observe, history } = historyWith({ [FILE]: 'one' })
  utimesSync(at(FILE), 1000, 1000)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3000 })
  onTestFinished(() => vi.useRealTimers())
  await observe(FILE)
  const locked = vi.spyOn(history.historyStore, 'locked')
  await observe(FILE)
  expect(locked).not.toHaveBeenCalled()
  sandbox.write({ [FILE]: 'two' })
  utimesSync(at(FILE), 1000, 1000)
  expect(await observe(FILE)).toHaveLength(1)
})

test('another process’s files are known, also once the list of them is lost', async () => {
  const { at, host, save, observe } = historyWith()
  const other = new History(at('data'), host, () => {})
  await other.observe([])
  await save(FILE, 'one')
  await save('home/p/CLAUDE.md', 'two')
  rmSync(at(FILE))
  expect(await other.observe([], at('home/p'))).toMatchObject([{ path: at(FILE), state: 'absent' }])
  rmSync(at('home/p/CLAUDE.md'))
  rmSync(at('data/history.git/seen.jsonl'))
  expect(kinds(await observe())).toEqual(['outside absent'])
})

test('a deleted personal file is noticed, and a project that is out of reach has lost nothing', async () => {
  const { at, history, observe } = historyWith({ [FILE]: 'one', 'home/.claude/CLAUDE.md': 'mine' })
  await observe(FILE)
  await history.observe([at('home/.claude/CLAUDE.md')])
  for (const name of ['home/p', 'home/.claude']) rmSync(at(name), { recursive: true })
  expect(await observe()).toEqual([])
  expect(await history.observe([])).toMatchObject([{ path: at('home/.claude/CLAUDE.md'), state: 'absent' }])
})

test('links share the real file’s timeline, and a link that was replaced comes back as a link', async () => {
  const LINK = 'home/p/CLAUDE.md'
  const { sandbox, at, observe, save, texts, versions, restore, read } = historyWith({
    [FILE]: 'one',
    [LINK]: { link: 'AGENTS.md' },
  })
  await observe(LINK, FILE)
  await save(LINK, 'two')
  expect(await texts(FILE)).toEqual(['two', 'one'])
  expect(await texts(LINK)).toEqual(['two', 'one', { kind: 'link', target: 'AGENTS.md' }])

  rmSync(at(LINK))
  sandbox.write({ [LINK]: 'a copy' })
  await restore(LINK, (await versions(LINK))[0])
  expect(read(LINK)).toBe('two')
  expect(await texts(LINK)).toContain('a copy')
})

test('a project does not take in the files of one whose name starts like its own', async () => {
  const { at, history, observe } = historyWith({ [FILE]: 'one', 'home/p2/AGENTS.md': 'two' })
  await observe(FILE, 'home/p2/AGENTS.md')
  for (const name of [FILE, 'home/p2/AGENTS.md']) rmSync(at(name))
  expect(await history.observe([], at('home/p'))).toMatchObject([{ path: at(FILE) }])
})

test('passes over what it cannot keep', async () => {
  const { at, observe } = historyWith({ [FILE]: { parts: [['x', 2 ** 24 + 1]] }, 'home/p/GEMINI.md': { dir: true } })
  symlinkSync('CLAUDE.md', at('home/p/CLAUDE.md'))
  expect(kinds(await observe(FILE, 'home/p/GEMINI.md', 'home/p/CLAUDE.md'))).toEqual(['first-seen link'])
})

test('a branch switch is labelled, and an overwrite after one is not', async () => {
  const { sandbox, at, observe } = historyWith({ [FILE]: 'main' })
  const git = (...args) => sandbox.git(at('home/p'), ...args)
  git('add', '.')
  git('commit', '-m', 'First')
  await observe(FILE)
  git('switch', '-c', 'topic')
  expect(await observe(FILE)).toEqual([])
  sandbox.write({ [FILE]: 'topic' })
  expect(kinds(await observe(FILE))).toEqual(['outside file'])
  git('commit', '-am', 'Second')
  git('switch', 'main')
  expect(await observe(FILE)).toMatchObject([{ kind: 'branch-switch', summary: 'Switched to `main`' }])

  git('switch', 'topic')
  sandbox.write({ [FILE]: 'overwritten a minute later' })
  utimesSync(at(FILE), new Date(), new Date(Date.now() + 60_000))
  expect(kinds(await observe(FILE))).toEqual(['outside file'])
})

test('a switch among reftables is labelled, though later commits wrote the table anew', async () => {
  const { sandbox, at, observe } = historyWith({ [FILE]: 'main', 'home/p/CLAUDE.md': 'main' })
  const checkOut = (name) => {
    mkdirSync(at('home/p/.git/reftable'), { recursive: true })
    for (const [file, bytes] of Object.entries(reftables(name, at('home/p/.git')))) writeFileSync(file, bytes)
  }
  checkOut('worktree')
  await observe(FILE, 'home/p/CLAUDE.md')
  checkOut('committed')
  sandbox.write({ [FILE]: 'switched', 'home/p/CLAUDE.md': 'edited a minute later' })
  utimesSync(at(FILE), SWITCHED_AT, SWITCHED_AT)
  utimesSync(at('home/p/CLAUDE.md'), SWITCHED_AT + 60, SWITCHED_AT + 60)
  expect(await observe(FILE, 'home/p/CLAUDE.md')).toMatchObject([
    { kind: 'branch-switch', summary: 'Switched to `feature/größe`' },
    { kind: 'outside' },
  ])
})

test('flags a file that lost most of its text', async () => {
  const { sandbox, observe } = historyWith()
  const flags = []
  for (const lines of [100, 60, 10]) {
    sandbox.write({ [FILE]: 'A rule.\n'.repeat(lines) })
    flags.push(...(await observe(FILE)).map(({ isShrunk, removed }) => [isShrunk, removed]))
  }
  expect(flags).toEqual([
    [false, 0],
    [false, 40],
    [true, 50],
  ])
})

test('timelines and the journal come in pages', async () => {
  const { at, history, save, undo, observe, versions } = historyWith({ [FILE]: '0', 'home/p/CLAUDE.md': 'other' })
  // Two batches, which the journal shows as one.
  await observe(FILE)
  await observe('home/p/CLAUDE.md')
  for (const text of '123') await save(FILE, text)
  await undo()
  const first = await history.timeline(at(FILE), { limit: 3 })
  const second = await history.timeline(at(FILE), { limit: 3, cursor: first.next })
  expect([...first.items, ...second.items]).toEqual(await versions(FILE))
  expect(second.next).toBeUndefined()

  const { items } = await history.journal({ cursor: (await history.journal({ limit: 1 })).next })
  expect(items.map(({ canUndo }) => canUndo)).toEqual([false, true, true, false])
  expect(items.at(-1)).toMatchObject({ summary: 'First seen: 2 files', versions: { length: 2 } })
})

test('reads only the versions of the path that is asked about', async () => {
  const { at, history, save, versions } = historyWith()
  await expect(history.read(at(FILE), 'abc')).rejects.toThrow('has no version')
  expect(existsSync(at('data'))).toBe(false)
  await save('home/p/CLAUDE.md', 'other')
  for (let count = 0; count < 17; count++) await save(FILE, `${count}`)
  const ids = (await versions(FILE)).map(({ version }) => version)
  expect((await history.read(at(FILE), ids[3].slice(0, 10))).version.version).toBe(ids[3])
  const shared = ids.map((id) => id[0]).find((digit, index, all) => all.indexOf(digit) !== index)
  await expect(history.read(at(FILE), shared)).rejects.toThrow('More than one')
  for (const id of [(await versions('home/p/CLAUDE.md'))[0].version, '', '../HEAD']) {
    await expect(history.read(at(FILE), id)).rejects.toThrow('has no version')
  }
})

test.each(['loose', 'packed'])('an agent’s own history, %s, is in its file’s timeline', async (form) => {
  const [OWN, REAL] = ['home/.config/shelley/AGENTS.md', 'home/.local/state/shelley/agents-md.git']
  const { sandbox, at, save, versions, texts, restore, read, told } = historyWith({ [OWN]: '', [REAL]: { dir: true } })
  const git = (...args) =>
    sandbox.git(sandbox.root, '--git-dir', at(REAL), '--work-tree', at('home/.config/shelley'), ...args)
  git('init')
  git('commit', '--allow-empty', '-m', 'initial')
  for (const [index, text] of ['one\n', 'one\ntwo\n'].entries()) {
    sandbox.write({ [OWN]: text })
    sandbox.env.GIT_COMMITTER_DATE = `2020-01-0${index + 1}T00:00:00Z`
    git('add', '--all')
    git('commit', '-m', 'edit via web ui')
  }
  if (form === 'packed') git('gc')
  await save(OWN, 'three\n')

  expect(await texts(OWN)).toEqual(['three\n', 'one\ntwo\n', 'one\ntwo\n', 'one\n'])
  const [, , newer, older] = await versions(OWN)
  expect(newer).toMatchObject({ kind: 'foreign', summary: 'Saved in Shelley', added: 1, previous: older.version })
  await restore(OWN, older)
  expect([read(OWN), git('rev-parse', 'HEAD').trim(), await versions(FILE)]).toEqual(['one\n', newer.version, []])

  rmSync(at(`${REAL}/objects`), { recursive: true })
  expect(await versions(OWN)).toHaveLength(3)
  expect(told).toEqual([expect.stringContaining('Shelley')])
})
