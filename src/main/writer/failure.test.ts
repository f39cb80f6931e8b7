import { linkSync, readdirSync } from 'node:fs'
import fs from 'node:fs/promises'
import { afterEach, expect, test, vi } from 'vitest'
import { ABSENT, textFile } from '../../core/disk/contents'
import { FILE, historyWith } from '../history/history.test-helper'

const [SECOND, THIRD] = ['home/p/CLAUDE.md', 'home/p/GEMINI.md']

afterEach(() => vi.restoreAllMocks())

/** A write to a file that `isFull` picks gets half-way, and fails. */
function fillDisk(isFull) {
  const { open } = fs
  return vi.spyOn(fs, 'open').mockImplementation(async (file, ...rest) => {
    const handle = await open(file, ...rest)
    const writeFile = handle.writeFile.bind(handle)
    handle.writeFile = async (data) => {
      if (!isFull(file)) return writeFile(data)
      await writeFile(data.slice(0, data.length / 2))
      throw Object.assign(new Error('No space'), { code: 'ENOSPC' })
    }
    return handle
  })
}

test('a disk that fills at any write of a change leaves every file, and its history, as it was', async () => {
  const { at, replace, observe, read, texts, history, git, told } = historyWith({ [FILE]: 'one', [SECOND]: 'two' })
  await observe(FILE, SECOND)
  const change = { [SECOND]: ABSENT, 'home/p/new/AGENTS.md': textFile('new'), [FILE]: textFile('changed') }
  let failures = 0
  for (; ; failures++) {
    let writes = 0
    const disk = fillDisk(() => writes++ === failures)
    const error = await replace(change).then(() => undefined, String)
    disk.mockRestore()
    if (!error) break
    expect(error).toContain('the disk is full')
    expect(readdirSync(at('home/p')).sort()).toEqual(['.git', 'AGENTS.md', 'CLAUDE.md'])
    expect([read(FILE), read(SECOND), (await texts(FILE))[0], await observe()]).toEqual(['one', 'two', 'one', []])
  }
  expect(failures).toBeGreaterThan(10)
  expect([read(FILE), told, (await history.journal()).items[0].canUndo]).toEqual(['changed', [], true])
  git('fsck', '--strict')
})

test('a full data folder stops the save, and is not taken for damage', async () => {
  const { at, save, read, told } = historyWith()
  await save(FILE, 'one')
  fillDisk((file) => file.startsWith(at('data')))
  await expect(save(FILE, 'two')).rejects.toThrow('cannot be written: the disk is full.')
  expect([read(FILE), told]).toEqual(['one', []])
})

test('a hard-linked file is in history before it is touched, and is put back after a failure', async () => {
  const { at, save, read, texts, git } = historyWith({ [FILE]: 'old text' })
  linkSync(at(FILE), at(SECOND))
  let log
  fillDisk((file) => file === at(FILE) && !log && (log = git('log', '--all', '-p')))
  await expect(save(FILE, 'a new and much longer text')).rejects.toThrow('Nothing was changed.')
  expect(log).toMatch(/-old text[^]*\+a new and much longer text/)
  expect([read(SECOND), await texts(FILE)]).toEqual(['old text', ['old text']])
})

test('what cannot be rolled back is named, and can be undone later', async () => {
  const { at, replace, read, undo, history } = historyWith({ [FILE]: 'one', [SECOND]: 'two' })
  let writes = 0
  const disk = fillDisk((file) => file.startsWith(at('home')) && writes++ > 0)
  await expect(replace({ [FILE]: textFile('1'), [SECOND]: textFile('2') })).rejects.toThrow(
    `${at(FILE)} could not be put back`,
  )
  disk.mockRestore()
  expect((await history.journal()).items[0]).toMatchObject({
    summary: 'Replace (interrupted)',
    versions: { length: 1 },
  })
  await undo()
  expect([read(FILE), read(SECOND)]).toEqual(['one', 'two'])
})

test('another program’s write in the middle of a change wins', async () => {
  const { sandbox, at, replace, read } = historyWith({ [FILE]: 'one', [THIRD]: 'three' })
  let writes = 0
  fillDisk((file) => void (file.startsWith(at('home')) && ++writes === 2 && sandbox.write({ [THIRD]: 'theirs' })))
  await expect(replace({ [FILE]: textFile('1'), [THIRD]: textFile('3') })).rejects.toThrow('has changed since')
  expect([read(FILE), read(THIRD)]).toEqual(['one', 'theirs'])
})
