import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { runTask } from '../../core/base/task'
import { ABSENT } from '../../core/disk/contents'
import { crawl } from '../../core/projects/crawl'
import { Drafts } from '../features/editor/drafts'
import { FILE, historyWith } from '../history/history.test-helper'
import { actAs, wrapping } from '../other-systems.test-helper'
import { nodeDisk } from '../platform/node-disk'

const failure = (code) => Object.assign(new Error(code), { code })

/** Another program holds the file for so many tries. */
function hold(name, at, tries, meanwhile = () => undefined) {
  wrapping(fs.promises, name, (original) => async (...args) => {
    if (args[name === 'rename' ? 1 : 0] !== at || tries-- <= 0) return original(...args)
    meanwhile()
    throw failure(name === 'rename' ? 'EPERM' : 'EBUSY')
  })
}

function onWindows(files) {
  const made = historyWith({ [FILE]: 'old', ...files })
  actAs('win32')
  return made
}

describe.runIf(process.platform === 'linux')('on a fake of Windows', () => {
  test('a file that is held for a moment is replaced, and removed', async () => {
    const { at, save, replace, read } = onWindows()
    hold('rename', at(FILE), 3)
    await save(FILE, 'new')
    expect(read(FILE)).toBe('new')
    hold('unlink', at(FILE), 3)
    await replace({ [FILE]: ABSENT })
    expect(fs.existsSync(at(FILE))).toBe(false)
  })

  test.each(['rename', 'unlink'])('what the holder writes while a %s waits is kept', async (name) => {
    const { at, save, replace, read } = onWindows()
    hold(name, at(FILE), 1, () => fs.writeFileSync(at(FILE), 'theirs'))
    await expect(name === 'rename' ? save(FILE, 'new') : replace({ [FILE]: ABSENT })).rejects.toThrow(
      'has changed since',
    )
    expect(read(FILE)).toBe('theirs')
  })

  test('a holder that lets nobody read the file is waited for too', async () => {
    const { at, save, read } = onWindows()
    let refusals = 0
    hold('rename', at(FILE), 1, () => (refusals = 4))
    wrapping(fs, 'openSync', (original) => (file, ...rest) => {
      if (file === at(FILE) && refusals-- > 0) throw failure('EBUSY')
      return original(file, ...rest)
    })
    await save(FILE, 'new')
    expect(read(FILE)).toBe('new')
  })

  test('a file that stays held is left as it is, and the message says why', async () => {
    const { at, save, texts } = onWindows()
    hold('rename', at(FILE), Infinity)
    await expect(save(FILE, 'new')).rejects.toThrow(/another program is using it.* Nothing was changed/)
    expect(await texts(FILE)).toEqual(['old'])
    expect(fs.readdirSync(at('home/p'))).toEqual(['.git', 'AGENTS.md'])
  })

  test('a save that is made is not called a failure because its note is held', async () => {
    const { at, save, read } = onWindows()
    hold('rm', at('data/pending.json'), 2)
    await save(FILE, 'new')
    expect([read(FILE), fs.existsSync(at('data/pending.json'))]).toEqual(['new', false])
  })

  test('a draft that is held for a moment is read, and dropped', async () => {
    const { at } = onWindows()
    const drafts = new Drafts(at('data'), expect.fail, () => undefined)
    const draft = { path: at(FILE), text: 'mine', base: { text: 'old', stamp: 's' } }
    await drafts.put(draft)
    const [name] = fs.readdirSync(at('data/drafts'))
    for (const action of ['readFile', 'rm']) hold(action, at(`data/drafts/${name}`), 2)
    expect(await drafts.list()).toEqual([draft])
    await drafts.drop(draft)
    expect(await drafts.list()).toEqual([])
  })

  test('a folder’s ReadOnly attribute forbids nothing, and a file’s does', async () => {
    const { at, save, read } = onWindows({ 'home/p/CLAUDE.md': 'kept' })
    wrapping(fs, 'lstatSync', (original) => (file, options) => {
      const stat = original(file, options)
      if ([at('home/p'), at('home/p/CLAUDE.md')].includes(file)) stat.mode &= options?.bigint ? ~0o222n : ~0o222
      return stat
    })
    expect(['home/p', 'home/p/CLAUDE.md'].map((name) => nodeDisk.stat(at(name)).isReadOnly)).toEqual([false, true])
    await save(FILE, 'new')
    expect(read(FILE)).toBe('new')
    await expect(save('home/p/CLAUDE.md', 'new')).rejects.toThrow('is read-only')
  })

  test('what OneDrive has listed as links is crawled, and a real link is not', () => {
    const { at } = onWindows({ 'home/p/src/AGENTS.md': 'deep', 'home/p/loop': { link: '.' } })
    const asLink = (entry) =>
      entry && { name: entry.name, isFile: () => false, isDirectory: () => false, isSymbolicLink: () => true }
    wrapping(fs, 'readdirSync', (original) => (folder, options) => {
      return options?.withFileTypes ? original(folder, options).map(asLink) : original(folder, options)
    })
    wrapping(
      fs.Dir.prototype,
      'readSync',
      (original) =>
        function () {
          return asLink(original.call(this))
        },
    )
    const { candidates } = runTask(crawl(nodeDisk, path, { path: at('home/p'), exclude: [] }))
    expect(candidates).toEqual(['AGENTS.md', 'src/AGENTS.md'])
    const kinds = nodeDisk.entries(at('home/p')).map(({ name, kind }) => `${name} ${kind}`)
    expect(kinds.sort()).toEqual(['.git folder', 'AGENTS.md file', 'loop link', 'src folder'])
  })
})
