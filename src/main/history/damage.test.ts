import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textFile } from '../../core/disk/contents'
import { refOf } from './git/refs'
import { everythingIn, FILE, historyWith, rules } from './history.test-helper'
import { blobIdOf } from './versions'

const OTHER = 'home/p/CLAUDE.md'
const objectOf = (text) => blobIdOf(textFile(text)).replace(/^../, 'objects/$&/')
const looseFile = (id) => `data/history.git/objects/${id.slice(0, 2)}/${id.slice(2)}`
const setAside = (at) => readdirSync(at('data')).filter((name) => name.startsWith('history.git.damaged-'))

const DAMAGE = {
  'an empty HEAD': (inside) => writeFileSync(inside('HEAD'), ''),
  'no configuration': (inside) => rmSync(inside('config')),
  'no objects': (inside) => rmSync(inside('objects'), { recursive: true }),
  'a file in its place': (inside) => {
    rmSync(inside(''), { recursive: true })
    writeFileSync(inside('').slice(0, -1), 'garbage')
  },
}

test.each(Object.keys(DAMAGE))('a history with %s is set aside, and the save goes through', async (name) => {
  const { at, save, read, texts, versions, told, git } = historyWith()
  await save(FILE, 'one')
  DAMAGE[name]((inner) => at(`data/history.git/${inner}`), at(FILE))
  await versions(FILE)
  expect(setAside(at)).toEqual([])
  await save(FILE, 'two')
  expect([read(FILE), await texts(FILE)]).toEqual(['two', ['two', 'one']])
  expect(told.at(-1)).toContain(at(`data/${setAside(at)[0]}`))
  git('fsck', '--strict')
})

test.each(['', 'garbage'])('contents damaged to %j are healed from the file before it is replaced', async (bytes) => {
  const { at, save, texts, git } = historyWith()
  await save(FILE, 'one')
  writeFileSync(at(`data/history.git/${objectOf('one')}`), bytes)
  await save(FILE, 'two')
  expect([await texts(FILE), setAside(at)]).toEqual([['two', 'one'], []])
  git('fsck', '--strict')
})

test('an undo that needs a damaged version names the file', async () => {
  const { at, save, undo } = historyWith()
  for (const text of ['one', 'two']) await save(FILE, text)
  writeFileSync(at(`data/history.git/${objectOf('one')}`), '')
  await expect(undo()).rejects.toThrow(`That version of ${at(FILE)} is lost.`)
})

test('a damaged object is healed by a pack that holds it too', async () => {
  const files = rules(10)
  const { at, save, observe, texts, git } = historyWith(files)
  for (const text of ['rule 1', 'two']) await save(FILE, text)
  writeFileSync(at(`data/history.git/${objectOf('rule 1')}`), '')
  await observe(...Object.keys(files))
  expect(await texts(FILE)).toEqual(['two', 'rule 1'])
  git('fsck', '--strict')
})

test.each([
  ['its newest commit', (at, all) => looseFile(all[0].version), ['four', 'three', 'two', 'one']],
  ['an older commit', (at, all) => looseFile(all[1].version), ['four', 'three', 'one']],
  ['its ref', (at) => `data/history.git/${refOf(at(FILE))}`, ['four', 'three', 'two', 'one']],
])('damage to %s costs a file one version at most, and the others nothing', async (_, fileOf, left) => {
  const { at, save, versions, texts, told } = historyWith()
  await save(OTHER, 'other')
  for (const text of ['one', 'two', 'three']) await save(FILE, text)
  writeFileSync(at(fileOf(at, await versions(FILE))), '')
  await save(FILE, 'four')
  expect([await texts(FILE), await texts(OTHER), setAside(at)]).toEqual([left, ['other'], []])
  expect(told).toEqual([expect.stringContaining(at(FILE))])
})

test.each([
  ['commit', looseFile, 2],
  ['ref', () => 'data/history.git/refs/heads/journal', 3],
])('a damaged %s of the journal costs no timeline, and no other change', async (_, fileOf, changes) => {
  const { at, history, save, texts, told } = historyWith()
  await save(FILE, 'one')
  writeFileSync(at(fileOf(await save(FILE, 'two'))), '')
  await save(FILE, 'three')
  expect([await texts(FILE), (await history.journal()).items.length]).toEqual([['three', 'two', 'one'], changes])
  expect(told).toEqual([expect.stringContaining('list of changes')])
})

test('packed refs that are damaged are made again', async () => {
  const files = rules(20)
  const [first] = Object.keys(files)
  const { at, save, observe, texts, git } = historyWith(files)
  await observe(...Object.keys(files))
  writeFileSync(at('data/history.git/packed-refs'), '')
  expect(await texts(first)).toEqual(['rule 0'])
  await save(FILE, 'one')
  expect(git('for-each-ref', 'refs/files').trim().split('\n')).toHaveLength(21)
  git('fsck', '--strict')
})

test('a damaged old version is named as such, and the others can still be restored', async () => {
  const { at, save, read, versions, restore } = historyWith()
  for (const text of ['one', 'two', 'three']) await save(FILE, text)
  writeFileSync(at(`data/history.git/${objectOf('one')}`), '')
  const [, two, one] = await versions(FILE)
  await expect(restore(FILE, one)).rejects.toThrow(`That version of ${at(FILE)} is lost`)
  await restore(FILE, two)
  expect([read(FILE), setAside(at)]).toEqual(['two', []])
})

test('an unfinished line in the list of known files loses no other', async () => {
  const { at, save, observe } = historyWith()
  await save(FILE, 'one')
  appendFileSync(at('data/history.git/seen.jsonl'), '{"path":"/unfini')
  await save(OTHER, 'two')
  for (const name of [FILE, OTHER]) rmSync(at(name))
  expect(await observe()).toHaveLength(2)
})

test('a history from a newer version is left alone', async () => {
  const { at, save, read, versions } = historyWith()
  await save(FILE, 'one')
  const config = at('data/history.git/config')
  writeFileSync(config, readFileSync(config, 'utf8').replace('format = 1', 'format = 2'))
  const before = everythingIn(at('data'))
  await expect(save(FILE, 'two')).rejects.toThrow('newer version')
  await expect(versions(FILE)).rejects.toThrow('newer version')
  expect([read(FILE), everythingIn(at('data'))]).toEqual(['one', before])
})

test.each(['loose', 'packed'])('forgetting deletes %s contents, and keeps what another file needs', async (form) => {
  const { at, history, writer, save, replace, texts, git } = historyWith()
  await save(OTHER, 'shared')
  await save(FILE, 'shared')
  await replace({ [FILE]: textFile('hunter2'), [OTHER]: textFile('its own') })
  if (form === 'packed') git('gc')
  await save(FILE, 'hunter2 again')
  expect(everythingIn(at('data'))).toContain('hunter2')

  await history.forget(at(FILE))
  expect(everythingIn(at('data')) + git('cat-file', '--batch-all-objects', '--batch')).not.toContain('hunter2')
  expect([await texts(FILE), await texts(OTHER)]).toEqual([[], ['its own', 'shared']])
  expect((await history.journal()).items).toMatchObject([
    { canUndo: false, versions: { length: 1 } },
    { canUndo: true },
  ])
  await expect(writer.planUndo()).rejects.toThrow('forgotten')
  git('fsck', '--strict')
})

test('forgetting reaches a set-aside copy, which keeps its other files', async () => {
  const { at, history, save } = historyWith()
  await save(OTHER, 'only in the copy')
  for (const text of ['hunter2', 'clean']) await save(FILE, text)
  writeFileSync(at('data/history.git/HEAD'), 'garbage')
  await save(FILE, 'cleaner')
  expect(everythingIn(at(`data/${setAside(at)[0]}`))).toContain('hunter2')
  await history.forget(at(FILE))
  expect(everythingIn(at('data'))).not.toContain('hunter2')
  expect(everythingIn(at('data'))).toContain('only in the copy')
})
