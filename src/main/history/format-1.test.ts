// `format-1/` is a data folder as the commands wrote it. Every later Foreword has to read it, so never make it again.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ABSENT, textFile } from '../../core/disk/contents'
import { ProjectStore } from '../platform/project-store'
import { settingsStore } from '../platform/settings-store'
import { FILE, historyWith } from './history.test-helper'

const HOME = '/tmp/foreword-example'

test.skipIf(process.platform !== 'linux')('a stored data folder of format 1 is read, and added to', async () => {
  const { at, history, writer, save, told, git } = historyWith()
  cpSync(join(import.meta.dirname, 'format-1'), at('data'), { recursive: true })
  async function contentsOf(file) {
    const { items } = await history.timeline(file)
    const all = await Promise.all(items.map(({ version }) => history.read(file, version)))
    return all.map(({ contents: { kind, bytes, target } }) =>
      bytes ? Buffer.from(bytes).toString() : (target ?? kind),
    )
  }
  expect(await contentsOf(`${HOME}/shop/AGENTS.md`)).toEqual([
    'absent',
    'three\n',
    'four\n',
    'three\n',
    'two\r\n',
    'one\n',
  ])
  expect(await contentsOf(`${HOME}/shop/CLAUDE.md`)).toEqual(['AGENTS.md'])
  const saves = (await history.journal()).items.filter(({ kind }) => kind === 'saved')
  expect(saves.map(({ canUndo }) => canUndo)).toEqual([true, true, false, true])

  const tell = (text) => told.push(text)
  expect(await new ProjectStore(at('data'), tell).list()).toMatchObject([{ path: `${HOME}/shop` }])
  expect(await settingsStore(at('data'), tell).read()).toMatchObject({ agents: ['codex'] })
  const write = { path: `${HOME}/notes.md`, via: `${HOME}/shop/GEMINI.md`, before: ABSENT, after: textFile('') }
  expect((await writer.check({ summary: 'Save', writes: [write] })).confirm).toEqual([])

  await save(FILE, 'new')
  expect([(await history.journal()).items.filter(({ kind }) => kind === 'saved').length, told]).toEqual([5, []])
  git('fsck', '--strict')
})
