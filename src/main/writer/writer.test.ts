import { chmodSync, existsSync, linkSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ABSENT, textFile } from '../../core/disk/contents'
import { FILE, historyWith } from '../history/history.test-helper'
import { Refusal } from '../platform/refusal'

const LINK = 'home/p/CLAUDE.md'
const modeOf = (file) => lstatSync(file).mode & 0o777

test('writes through links, also one that leads nowhere yet', async () => {
  const { at, save, read, undo } = historyWith({ [LINK]: { link: 'docs/new/rules.md' } })
  await save(LINK, 'one')
  expect([readlinkSync(at(LINK)), read('home/p/docs/new/rules.md')]).toEqual(['docs/new/rules.md', 'one'])
  await undo()
  expect(readdirSync(at('home/p')).sort()).toEqual(['.git', 'CLAUDE.md'])
})

test('keeps a hard link', async () => {
  const { at, save, read, texts } = historyWith({ [FILE]: 'a longer text' })
  linkSync(at(FILE), at(LINK))
  await save(FILE, 'short')
  expect([read(LINK), await texts(FILE)]).toEqual(['short', ['short', 'a longer text']])
})

test('keeps the mode through a save, a move, a deletion and an undo', async () => {
  const { at, save, replace, undo, restore, versions } = historyWith({ [FILE]: 'one' })
  chmodSync(at(FILE), 0o660)
  await save(FILE, 'two')
  await replace({ [FILE]: ABSENT, [LINK]: textFile('two') })
  expect(modeOf(at(LINK))).toBe(0o660)
  await replace({ [LINK]: { ...textFile('two'), isExecutable: true } })
  expect(modeOf(at(LINK))).toBe(0o770)
  await undo()
  await restore(FILE, (await versions(FILE)).at(-1))
  expect([modeOf(at(LINK)), modeOf(at(FILE))]).toEqual([0o660, 0o660])
})

test('saving the same bytes writes nothing', async () => {
  const text = '\ufeffone\r\ntwo\n'
  const { at, save, texts } = historyWith({ [FILE]: text })
  const { ino } = lstatSync(at(FILE))
  expect(await save(FILE, text)).toBeUndefined()
  expect([lstatSync(at(FILE)).ino, await texts(FILE)]).toEqual([ino, [text]])
})

test('warns before it replaces text that is not UTF-8, and can bring the bytes back', async () => {
  const { at, writer, saving, save, undo } = historyWith({ [FILE]: { base64: 'Y2Fm6Q==' } })
  expect((await writer.check(saving(FILE, 'café'))).warnings).toEqual([expect.stringContaining('not UTF-8')])
  await save(FILE, 'café')
  expect((await writer.check(saving(FILE, 'tea'))).warnings).toEqual([])
  await undo()
  expect(readFileSync(at(FILE), 'base64')).toBe('Y2Fm6Q==')
})

test('refuses a file that has moved on, and a read-only file or folder', async () => {
  const { sandbox, at, writer, saving, save, read } = historyWith({ [FILE]: 'one', 'home/p/a': { dir: true } })
  const stale = saving(FILE, 'mine')
  sandbox.write({ [FILE]: 'theirs' })
  await expect(writer.apply(stale)).rejects.toThrow(Refusal)
  chmodSync(at(FILE), 0o444)
  chmodSync(at('home/p/a'), 0o555)
  await expect(save(FILE, 'mine')).rejects.toThrow(`${at(FILE)} is read-only.`)
  await expect(save('home/p/a/b/AGENTS.md', 'mine')).rejects.toThrow(`${at('home/p/a')} is read-only.`)
  expect(read(FILE)).toBe('theirs')
})

test('undo walks back, can be undone by id, and stops at a file that has moved on', async () => {
  const { sandbox, at, save, undo, read, observe } = historyWith()
  await expect(undo()).rejects.toThrow('no change to undo')
  for (const text of ['one', 'two']) await save(FILE, text)
  const third = await save(FILE, 'three')
  await undo(await undo())
  expect(read(FILE)).toBe('three')
  await undo()
  await expect(undo(third)).rejects.toThrow('undone already')
  await undo()
  expect(read(FILE)).toBe('one')
  sandbox.write({ [FILE]: 'theirs' })
  await observe(FILE)
  await expect(undo()).rejects.toThrow('has changed since')
  sandbox.write({ [FILE]: 'one' })
  await undo()
  expect(existsSync(at(FILE))).toBe(false)
})

test('a deletion leaves its folder, unless that was a skill’s', async () => {
  const names = ['a/AGENTS.md', '.claude/skills/s/SKILL.md', '.claude/skills/s/bin/run'].map((name) => `home/p/${name}`)
  const { at, replace } = historyWith(Object.fromEntries(names.map((name) => [name, 'text'])))
  await replace(Object.fromEntries(names.map((name) => [name, ABSENT])))
  expect([readdirSync(at('home/p/a')), readdirSync(at('home/p/.claude/skills'))]).toEqual([[], []])
})

test('turns a folder of files into a link, and back', async () => {
  const SKILL = 'home/p/.claude/skills/s'
  const { at, writer, undo, read, observe } = historyWith({
    [`${SKILL}/SKILL.md`]: 'copy',
    [`${SKILL}/bin/run`]: 'script',
    'home/p/shared/SKILL.md': 'shared',
  })
  chmodSync(at(`${SKILL}/bin/run`), 0o755)
  const writes = [
    { path: at(`${SKILL}/SKILL.md`), before: textFile('copy'), after: ABSENT },
    { path: at(`${SKILL}/bin/run`), before: textFile('script'), after: ABSENT },
    { path: at(SKILL), before: ABSENT, after: { kind: 'link', target: '../../shared' } },
  ]
  await expect(writer.apply({ summary: 'Link', writes: writes.slice(1) })).rejects.toThrow('a folder')
  await writer.apply({ summary: 'Link', writes })
  expect([read(`${SKILL}/SKILL.md`), await observe()]).toEqual(['shared', []])
  const undone = await undo()
  expect([read(`${SKILL}/SKILL.md`), read('home/p/shared/SKILL.md')]).toEqual(['copy', 'shared'])
  expect([modeOf(at(`${SKILL}/bin/run`)), await observe()]).toEqual([0o755, []])
  await undo(undone)
  expect(readlinkSync(at(SKILL))).toBe('../../shared')
})

test('refuses a path whose folder has become a link since the plan', async () => {
  const { sandbox, at, writer, saving } = historyWith({ 'home/p/a': { dir: true }, 'home/elsewhere': { dir: true } })
  const change = saving('home/p/a/AGENTS.md', 'one')
  rmSync(at('home/p/a'), { recursive: true })
  sandbox.write({ 'home/p/a': { link: '../elsewhere' } })
  await expect(writer.apply(change)).rejects.toThrow(Refusal)
  expect(readdirSync(at('home/elsewhere'))).toEqual([])
})
