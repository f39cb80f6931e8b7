import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textFile } from '../../core/disk/contents'
import { repack } from './git/repack'
import { History } from './history'
import { everythingIn, FILE, filesIn, historyWith, rules } from './history.test-helper'

const packsIn = (at) => readdirSync(at('data/history.git/objects/pack')).filter((name) => name.endsWith('.pack'))

test('many projects are first seen in one pack, which git reads', async () => {
  const files = { ...rules(40), 'home/q/AGENTS.md': 'A long rule.\n'.repeat(20_000), 'home/q/CLAUDE.md': '' }
  const { at, history, save, texts, git } = historyWith(files)
  const paths = Object.keys(files).map(at)
  const seen = await history.observeMany([
    { paths: paths.slice(0, 40), within: at('home/p') },
    { paths: paths.slice(40), within: at('home/q') },
  ])
  expect(seen).toHaveLength(42)
  // A slow machine may need a second turn.
  expect(filesIn(at('data')).length).toBeLessThan(42)
  expect(git('show', `${seen[3].version}:rule3.md`)).toBe('rule 3')
  await save('home/q/AGENTS.md', 'short')
  expect(await texts('home/q/AGENTS.md')).toEqual(['short', files['home/q/AGENTS.md']])
  git('fsck', '--strict')
})

test('a change of many files is one pack, and can be undone', async () => {
  const files = rules(20)
  const [first] = Object.keys(files)
  const { at, save, replace, undo, texts, git } = historyWith(files)
  await save(first, 'saved')
  await replace(Object.fromEntries(Object.keys(files).map((name) => [name, textFile(`new ${name}`)])))
  expect(packsIn(at)).toHaveLength(2)
  await undo()
  expect(await texts(first)).toEqual(['saved', `new ${first}`, 'saved', 'rule 0'])
  git('fsck', '--strict')
})

test('the deltas of `git gc` are read', async () => {
  const { save, texts, git } = historyWith()
  const lines = Array.from({ length: 9000 }, (_, n) => `Rule ${n}.\n`).join('')
  const all = [`${lines}end`, `start${lines}`, lines.replace('Rule 50.', 'Other.')]
  for (const text of all) await save(FILE, text)
  for (const byOffset of [true, false]) {
    git('-c', `repack.useDeltaBaseOffset=${byOffset}`, 'repack', '-adf')
    expect(git('cat-file', '--batch-all-objects', '--batch-check=%(deltabase)')).toMatch(/[1-9a-f]/)
    expect(await texts(FILE)).toEqual(all.toReversed())
  }
})

test('small packs, loose objects and loose refs are merged by themselves, under a reader', async () => {
  const { sandbox, at, host, history, save, observe, git } = historyWith()
  await save(FILE, 'one')
  const reader = new History(at('data'), host, () => {})
  for (let round = 0; round < 17; round++) {
    const files = rules(8, `round${round}-`)
    sandbox.write(files)
    await observe(...Object.keys(files))
    expect((await reader.timeline(at('home/p/rules/round0-0.md'))).items).toHaveLength(1)
    await history.historyStore.packing
  }
  expect(packsIn(at).length).toBeLessThan(17)
  expect(filesIn(at('data')).length).toBeLessThan(100)
  expect((await reader.journal()).items.flatMap(({ versions }) => versions)).toHaveLength(17 * 8 + 1)
  git('fsck', '--strict')
})

test('packing does not bring back a file that was forgotten meanwhile', async () => {
  const { at, history, save } = historyWith()
  for (const text of ['hunter2', 'clean']) await save(FILE, text)
  const { historyStore } = history
  const inTurn = (work) => history.forget(at(FILE)).then(() => historyStore.locked(work))
  expect(await repack(historyStore.store, inTurn)).toBe(false)
  expect(everythingIn(at('data'))).not.toContain('hunter2')
})

test('forgetting takes a file out of its pack, and leaves the rest packed', async () => {
  const files = { ...rules(30), [FILE]: 'hunter2' }
  const { at, history, observe, texts, git } = historyWith(files)
  await observe(FILE, ...Object.keys(files))
  const before = filesIn(at('data')).length
  expect(everythingIn(at('data'))).toContain('hunter2')
  await history.forget(at(FILE))
  expect(everythingIn(at('data'))).not.toContain('hunter2')
  expect(filesIn(at('data')).length).toBeLessThanOrEqual(before)
  expect(readFileSync(at('data/history.git/seen.jsonl'), 'utf8')).not.toContain('AGENTS.md')
  expect([await texts(FILE), await texts('home/p/rules/rule7.md')]).toEqual([[], ['rule 7']])
  git('fsck', '--strict')
})
