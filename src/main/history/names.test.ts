// One file under several names: renamed, linked and hard-linked.
import { linkSync, readlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { planFileRename } from '../../core/changes/rename'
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
