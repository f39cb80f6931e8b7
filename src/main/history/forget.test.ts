import { cpSync, existsSync, renameSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { ABSENT, textFile } from '../../core/disk/contents'
import { GitFolder } from './git/folder'
import { History } from './history'
import { everythingIn, FILE, historyWith, rules } from './history.test-helper'

const KEY = ['sk', 'Zq8xT3mK9vB2nR7wL4pY6cD1fH5jG0sAuE'].join('-')
const [COPY, QUOTE, NEW] = ['home/p/CLAUDE.md', 'home/p/GEMINI.md', 'home/p/RULES.md']

afterEach(() => vi.restoreAllMocks())

test('forgetting names the other histories that hold the file’s contents or credentials', async () => {
  const { at, history, save, observe } = historyWith({ [COPY]: 'private', [QUOTE]: `Call with ${KEY}.` })
  await observe(COPY, QUOTE)
  for (const text of ['', 'unrelated']) await save('home/p/other.md', text)
  for (const text of ['', 'private', `Use ${KEY}`]) await save(FILE, text)
  renameSync(at(FILE), at(NEW))
  await save(NEW, 'private')
  const { alsoIn, isIn } = await history.forget(at(NEW))
  expect(alsoIn).toEqual([FILE, COPY, QUOTE].map(at))
  expect([`A draft with ${KEY}`, 'private', 'unrelated'].map(isIn)).toEqual([true, true, false])
})

test('forgetting reaches back past a rename and later edits, and then nothing is left', async () => {
  const { at, history, save, replace } = historyWith({ [FILE]: `Use ${KEY}` })
  await replace({ [NEW]: textFile(`Use ${KEY}`), [FILE]: ABSENT })
  for (const text of ['clean', 'cleaner']) await save(NEW, text)
  expect((await history.forget(at(NEW))).alsoIn).toEqual([])
  expect(everythingIn(at('data'))).not.toContain(KEY)
})

test('a file that stayed at a former name is recorded again', async () => {
  const { at, history, replace, observe, texts } = historyWith({ [COPY]: 'hunter2' })
  await replace({ [FILE]: textFile('hunter2'), [COPY]: textFile('@AGENTS.md') })
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3000)
  await observe(COPY)
  await history.forget(at(FILE))
  await observe(COPY)
  expect(await texts(COPY)).toEqual(['@AGENTS.md'])
})

test('wherever forgetting is cut off, the next use of history finishes it', async () => {
  const files = { [FILE]: 'hunter2', ...rules(20) }
  const { at, host, history, observe, save, replace, sandbox } = historyWith(files)
  await observe(...Object.keys(files))
  await save(FILE, 'hunter2 again')
  await replace({ [NEW]: textFile('hunter2 again'), [FILE]: ABSENT })
  await save(FILE, 'another file')

  // The data folder as a kill before each write or removal would leave it.
  const copies = []
  function copyIfBegun() {
    if (!existsSync(at('data/forgetting.json'))) return
    copies.push(at(`copy${copies.length}`))
    cpSync(at('data'), copies.at(-1), { recursive: true, filter: (file) => !file.includes('.lock') })
  }
  const { put, remove } = GitFolder.prototype
  vi.spyOn(GitFolder.prototype, 'put').mockImplementation(function (...args) {
    copyIfBegun()
    return put.apply(this, args)
  })
  vi.spyOn(GitFolder.prototype, 'remove').mockImplementation(async function (all) {
    for (const file of all) {
      if (existsSync(file)) copyIfBegun()
      await remove.call(this, [file])
    }
  })
  await history.forget(at(NEW))
  vi.restoreAllMocks()

  expect(copies.length).toBeGreaterThan(10)
  for (const copy of copies) {
    const told = []
    const next = new History(copy, host, (text) => told.push(text))
    const lengthOf = async (name) => (await next.timeline(at(name))).items.length
    expect([await lengthOf(NEW), await lengthOf(FILE), await lengthOf('home/p/rules/rule3.md')]).toEqual([0, 1, 1])
    expect(told).toEqual([expect.stringContaining('has now been finished')])
    expect(everythingIn(copy)).not.toContain('hunter2')
    sandbox.git(sandbox.root, '--git-dir', `${copy}/history.git`, 'fsck', '--strict')
  }
})
