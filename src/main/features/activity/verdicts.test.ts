import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { homeWith } from './activity.test-helper'
import { guidance, message } from '../../../../e2e/transcripts.mjs'

test('a run that was sent the preview is confirmed, whatever it is sent after a resume', async () => {
  const { ran, runsNow, shop, call } = homeWith()
  await ran({}, guidance(shop, 'Something later.'))
  const runs = await runsNow()
  expect(runs).toMatchObject([{ agent: 'codex', version: '0.150.0', cwd: shop, match: 'confirmed' }])
  expect(await call('activity.latest', { cwd: '~/shop', agents: ['codex', 'pi'] })).toEqual(runs)
})

test.each([
  ['a source is edited', (at) => writeFileSync(at('shop/AGENTS.md'), 'Use npm.'), 'shop/AGENTS.md'],
  ['a source appears', (at) => writeFileSync(at('.codex/AGENTS.md'), 'Be brief.'), '.codex/AGENTS.md'],
  ['an old file is moved in', (at) => renameSync(at('old.md'), at('shop/AGENTS.md')), 'shop/AGENTS.md'],
  ['a source goes', (at) => rmSync(at('shop/AGENTS.md')), 'shop'],
  [
    'a setting cuts it',
    (at) => writeFileSync(at('.codex/config.toml'), 'project_doc_max_bytes = 3'),
    '.codex/config.toml',
  ],
])('changed-since when %s', async (_, change, changed) => {
  const { ran, runsNow, sandbox } = homeWith({ 'home/old.md': 'Use yarn.' })
  const at = (name) => sandbox.path(`home/${name}`)
  await ran()
  change(at)
  expect(await runsNow()).toMatchObject([{ match: 'changed-since', changed: [at(changed)] }])
})

test('changed-since when the file that hid another goes', async () => {
  const { ran, runsNow, shop } = homeWith({ 'home/shop/AGENTS.override.md': 'Mine.' })
  await ran({ sent: 'Mine.' })
  rmSync(`${shop}/AGENTS.override.md`)
  expect(await runsNow()).toMatchObject([{ match: 'changed-since' }])
})

test('differs when no source has changed, though other files have', async () => {
  const { ran, runsNow, sandbox } = homeWith({ 'home/shop/AGENTS.md': 'Use pnpm.\nTest first.' })
  await ran({ sent: 'Use pnpm.\nTest last.' })
  await ran({ sent: 'Use pnpm.' })
  sandbox.write({ 'home/shop/index.js': '', 'home/.codex/log.txt': '', 'home/shop/.git/HEAD': 'ref: refs/heads/b\n' })
  expect((await runsNow()).map(({ match }) => match)).toEqual(['differs', 'differs'])
})

test.each([
  ['edited', (file) => writeFileSync(file, 'Use npm.')],
  ['deleted', (file) => rmSync(file)],
])('history confirms a run whose source was %s, and only if the text was the same', async (_, change) => {
  const { ran, runsNow, shop, add, call } = homeWith()
  await add(shop)
  await vi.waitFor(async () => expect((await call('history.journal', {})).items).not.toEqual([]), 10_000)
  await ran({ sent: 'Never in the file.' })
  await ran()
  change(`${shop}/AGENTS.md`)
  const [same, other] = await runsNow()
  expect(same).toMatchObject({ match: 'changed-since', isConfirmedByHistory: true, changed: [`${shop}/AGENTS.md`] })
  expect(other.match).toBe('changed-since')
  expect(other.isConfirmedByHistory).toBeUndefined()
})

test('unknown, with the reason, for a folder that is gone, a new form and a damaged start', async () => {
  const { ran, runsNow, sandbox, shop } = homeWith()
  await ran({ cwd: sandbox.path('home/gone') })
  const reformed = await ran()
  writeFileSync(reformed, readFileSync(reformed, 'utf8').replace('agents_md.instructions', 'agents_md.v2'))
  const damaged = await ran()
  writeFileSync(damaged, readFileSync(damaged, 'utf8').replace(`for ${shop}`, '"'))
  const runs = await runsNow()
  expect(runs.map(({ match }) => match)).toEqual(['unknown', 'unknown', 'unknown'])
  expect(runs.map(({ reason }) => /could not be read|form|no longer there/.exec(reason)[0])).toEqual([
    'could not be read',
    'form',
    'no longer there',
  ])
})

test('a diff masks secrets, the store never has them, and the report has no text or path', async () => {
  const key = ['sk', 'Zq81LmP0xT47vRb92NcYh35KdW68aFe1Gu'].join('-')
  const { ran, runsNow, call, stored, sandbox } = homeWith({ 'home/shop/AGENTS.md': `Walrus ${key}\nUse pnpm.` })
  await ran({ sent: `Walrus ${key}\nUse pnpm.` })
  await ran({ sent: `Walrus ${key}\nOtter.` })
  const [run, earlier] = await runsNow()
  expect(earlier.match).toBe('confirmed')
  const { diff, report } = await call('activity.run', { id: run.id })
  expect(diff.rows.filter(({ isSame }) => !isSame)).toMatchObject([
    { left: { text: 'Otter.' }, right: { text: 'Use pnpm.' } },
  ])
  expect(JSON.stringify(diff)).toContain('Walrus sk-Z…')
  expect(JSON.stringify(diff) + stored()).not.toContain(key)
  expect(report).toContain('1 line (6 characters) sent, 1 line (9 characters) in the preview')
  for (const own of ['Walrus', 'Otter', 'pnpm', 'shop', sandbox.root]) expect(report).not.toContain(own)
})

test('a hook’s size comes from the last run, and its text is not kept', async () => {
  const { ran, read, call, shop, stored } = homeWith()
  await ran({}, message('developer', 'hooks.additional_context', 'An older and longer heron.'))
  await ran({}, message('developer', 'hooks.additional_context', 'one two three heron'))
  await read()
  const [{ sizes }] = await call('activity.measured', { cwd: shop, agents: ['codex'] })
  expect(sizes).toMatchObject([{ kind: 'hook', characters: 19, tokens: 5 }])
  expect(stored()).not.toContain('heron')
})
