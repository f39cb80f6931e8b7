import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { Drafts } from '../features/editor/drafts'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const KEY = ['sk', 'Zq7Lm2Xv9Rt4Bn8Kc3Wd6Hy1Pf5Gs0JaUe'].join('-')
const FILE = 'home/p/AGENTS.md'

function engineWith(files) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, ...files })
  return { sandbox, path: sandbox.path(FILE), ...engineOn(sandbox, ['codex']) }
}

test.each([
  ['\uFEFFone\r\n', '\uFEFFone\r\ntwo\r\n'],
  ['one\n', 'one\ntwo\n'],
])('%j keeps its mark and line ends when it is saved after a deletion', async (before, after) => {
  const { call, path } = engineWith({ [FILE]: before })
  const { form } = await call('files.open', { path })
  rmSync(path)
  await call('files.save', { path, text: 'one\ntwo\n', stamp: 'absent', form })
  expect(readFileSync(path, 'utf8')).toBe(after)
})

test('a credential has one mask, however often it stands in the texts', async () => {
  const { call } = engineWith({})
  const texts = [`Use ${KEY}.`, `Or ${KEY}`, 'Plain.']
  expect(await call('secrets.masks', { texts })).toEqual([{ value: KEY, shown: 'sk-Z…' }])
})

test('forgetting scrubs the bases of drafts, and names every text of the user’s that still has the secret', async () => {
  const text = `Top.\nUse ${KEY}\n`
  const { call, path, sandbox } = engineWith({ [FILE]: text, 'home/p/sub/AGENTS.md': `Also ${KEY}\n` })
  const other = sandbox.path('home/p/sub/AGENTS.md')
  const { stamp } = await call('files.open', { path })
  await call('files.open', { path: other })
  await call('templates.add', { title: 'Mine', body: KEY })
  const drafts = new Drafts(sandbox.path('data'), vi.fn(), vi.fn())
  await drafts.put({ path, id: 'clean', text: 'Top.\n', base: { text, stamp } })
  await drafts.put({ path, id: 'dirty', text: `${text}More.`, base: { text, stamp } })

  expect(await call('history.forget', { path })).toEqual([
    { kind: 'file', path, line: 2 },
    { kind: 'draft', path, id: 'dirty' },
    { kind: 'template', id: expect.any(String), title: 'Mine' },
    { kind: 'history', path: other },
  ])
  expect((await drafts.list()).map((draft) => draft.text).sort()).toEqual(['Top.\n', `${text}More.`])
  await drafts.drop({ path, id: 'dirty' })
  const stored = readdirSync(sandbox.path('data/drafts')).map((name) => sandbox.path(`data/drafts/${name}`))
  expect(stored.map((file) => readFileSync(file, 'utf8').includes(KEY))).toEqual([false])
})

test('forgetting names the drafts that only the page has, by their text or by what they began from', async () => {
  const { call, path } = engineWith({ [FILE]: `Use ${KEY}\n` })
  const { stamp } = await call('files.open', { path })
  await call('files.save', { path, text: 'Use the vault.\n', stamp })
  const waiting = [
    { path: '/a.md', text: `Pasted ${KEY}`, baseText: '' },
    { path: '/b.md', text: 'Clean.', baseText: `Use ${KEY}\n` },
    { path: '/c.md', text: 'Clean.', baseText: 'Clean too.' },
  ]
  expect(await call('history.forget', { path, waiting })).toEqual([
    { kind: 'waiting-draft', path: '/a.md' },
    { kind: 'waiting-draft', path: '/b.md' },
  ])
})

test('a review that was open when its file was forgotten does not bring the secret back', async () => {
  const { call, path } = engineWith({ [FILE]: `Use ${KEY}\n` })
  const { stamp } = await call('files.open', { path })
  await call('files.save', { path, text: 'Use the vault.\n', stamp })
  const { id } = await call('history.planUndo', {})
  await call('history.forget', { path })
  await expect(call('changes.apply', { id, confirmed: [] })).rejects.toThrow('out of date')
})

test('nothing is left of a secret that was taken out first', async () => {
  const { call, path } = engineWith({ [FILE]: `Use ${KEY}\n` })
  const { stamp } = await call('files.open', { path })
  await call('files.save', { path, text: 'Use the vault.\n', stamp })
  expect(await call('history.forget', { path })).toEqual([])
})
