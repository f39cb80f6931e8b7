// One file under several names: renamed, linked and hard-linked.
import { cpSync, linkSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { planFileRename } from '../../core/changes/rename'
import { ABSENT, textFile } from '../../core/disk/contents'
import { freshFiles } from '../platform/entries'
import { everythingIn, FILE, historyWith } from './history.test-helper'

const [CLAUDE, GEMINI, NEW] = ['home/p/CLAUDE.md', 'home/p/GEMINI.md', 'home/p/docs/RULES.md']

async function rename({ at, writer }, from, to, { known = [], isHardLinked = false } = {}) {
  const { writes, notes } = planFileRename(freshFiles(), at(from), at(to), { known: known.map(at), isHardLinked })
  await writer.apply({ summary: 'Rename', writes })
  return notes
}

test('a rename aims the links to the file again, and an undo aims them back', async () => {
  const [FAR, BETWEEN] = ['home/.claude/CLAUDE.md', 'home/dots/rules.md']
  const world = historyWith({
    [FILE]: 'one',
    [CLAUDE]: { link: 'AGENTS.md' },
    [GEMINI]: { link: 'CLAUDE.md' },
    [BETWEEN]: { link: `$ROOT/${FILE}` },
    [FAR]: { link: '../dots/rules.md' },
  })
  const targets = () => [CLAUDE, GEMINI, BETWEEN].map((name) => readlinkSync(world.at(name)))
  expect(await rename(world, FILE, NEW, { known: [FAR] })).toEqual([])
  expect([targets(), world.read(FAR)]).toEqual([['docs/RULES.md', 'CLAUDE.md', world.at(NEW)], 'one'])
  await world.undo()
  expect(targets()).toEqual(['AGENTS.md', 'CLAUDE.md', world.at(FILE)])
})

test('a rename says that it parts a file from its hard link', async () => {
  const world = historyWith({ [FILE]: 'one' })
  linkSync(world.at(FILE), world.at(GEMINI))
  expect(await rename(world, FILE, NEW, { isHardLinked: true })).toEqual([
    expect.stringContaining(`hard-linked to \`${world.at(GEMINI)}\``),
  ])
})

test('a timeline goes on through renames, and an old version is restored under the new name', async () => {
  const world = historyWith()
  const { at, save, texts, versions, restore, read } = world
  for (const text of ['one', 'two']) await save(FILE, text)
  await rename(world, FILE, CLAUDE)
  await save(CLAUDE, 'three')
  await rename(world, CLAUDE, NEW)
  await save(FILE, 'another file')
  expect(await texts(NEW)).toEqual(['three', 'three', 'two', 'two', 'one'])
  const all = await versions(NEW)
  expect(all.map(({ previous }) => previous)).toEqual([...all.slice(1).map(({ version }) => version), undefined])
  expect([all[0].added, all[4].path, all[4].formerPath]).toEqual([0, at(NEW), at(FILE)])
  await restore(NEW, all[4])
  expect([read(NEW), read(FILE)]).toEqual(['one', 'another file'])
})

test('a file that is renamed back has each version once', async () => {
  const world = historyWith({ [FILE]: 'one' })
  await rename(world, FILE, NEW)
  await world.save(NEW, 'two')
  await rename(world, NEW, FILE)
  expect((await world.texts(FILE)).filter((text) => text !== ABSENT)).toEqual(['two', 'two', 'one', 'one'])
})

test.each([
  ['a\nb\nc changed\n', 2],
  ['another\nfile\n', 1],
])('a file that takes another’s place as %j has %i versions', async (text, count) => {
  const { replace, versions } = historyWith({ [FILE]: 'a\nb\nc\n' })
  await replace({ [NEW]: textFile(text), [FILE]: ABSENT })
  expect(await versions(NEW)).toHaveLength(count)
})

// `format-1-moves/` is as the first release wrote it: a file saved twice and renamed, and a skill that was renamed.
test.skipIf(process.platform !== 'linux')('the first release’s moves are followed too', async () => {
  const { at, history, told } = historyWith()
  cpSync(join(import.meta.dirname, 'format-1-moves'), at('data'), { recursive: true })
  async function texts(name) {
    const file = `/tmp/foreword-example/moves/${name}`
    const all = (await history.timeline(file)).items.map(({ version }) => history.read(file, version))
    return (await Promise.all(all)).map(({ contents }) => Buffer.from(contents.bytes).toString())
  }
  expect(await texts('CLAUDE.md')).toEqual(['three\n', 'two\n', 'two\n', 'one\n'])
  expect([await texts('.claude/skills/b/SKILL.md'), told]).toEqual([['name: b\n', 'name: a\n'], []])
})

test('forgetting follows renames back, and spares a later file at the old path', async () => {
  const world = historyWith()
  const { at, history, save, texts, git } = world
  for (const text of ['hunter2', 'clean']) await save(FILE, text)
  await rename(world, FILE, CLAUDE)
  await rename(world, CLAUDE, NEW)
  for (const text of ['another', 'file']) await save(FILE, text)
  await history.forget(at(NEW))
  expect(everythingIn(at('data'))).not.toMatch(/hunter2|clean/)
  expect(await Promise.all([NEW, CLAUDE, FILE].map(texts))).toEqual([[], [], ['file', 'another']])
  git('fsck', '--strict')
})

test('the names of a hard-linked file share one timeline, and are forgotten together', async () => {
  const { at, history, save, observe, texts, versions, restore, read } = historyWith({ [FILE]: 'hunter2' })
  await save(FILE, 'two')
  linkSync(at(FILE), at(GEMINI))
  await save(GEMINI, 'three')
  expect(await texts(FILE)).toEqual(['three', 'two', 'hunter2'])
  await observe(FILE, GEMINI)
  const all = await versions(GEMINI)
  expect(all.map(({ kind }) => kind)).toEqual(['saved', 'saved', 'first-seen'])
  expect([await versions(FILE), all[0].previous]).toEqual([all, all[1].version])

  await restore(GEMINI, all[1])
  expect([read(FILE), read(GEMINI)]).toEqual(['two', 'two'])
  await history.forget(at(GEMINI))
  expect(everythingIn(at('data'))).not.toContain('hunter2')
})
