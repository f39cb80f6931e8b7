import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { engineOn } from '../../engine/engine.test-helper'
import { runJob } from '../jobs'
import { MAX_LINE_BYTES } from '../transcripts/lines'
import { homeWith } from './activity.test-helper'
import { message, PRIVATE, skillFile, transcript, typed } from '../../../../e2e/transcripts.mjs'

const SKILL = 'home/.codex/skills/deploy/SKILL.md'

function withSkill(options) {
  const home = homeWith({ [SKILL]: skillFile('deploy') }, options)
  const deploy = home.sandbox.path(SKILL)
  const uses = async () => (await home.useNow()).rows.find(({ name }) => name === 'deploy')?.uses
  return { ...home, deploy, uses }
}

test('nothing is read before consent, which outlasts a restart', async () => {
  const run = vi.fn(runJob)
  const { ran, call, read, sandbox } = homeWith({}, { run })
  await ran()
  expect(await call('activity.read', {})).toMatchObject({ consent: 'unasked', transcripts: 0 })
  expect(await call('activity.folders', {})).toEqual([])
  expect(run.mock.calls.filter(([{ name }]) => name.endsWith('Transcripts'))).toEqual([])
  await read()
  const status = await engineOn(sandbox, ['codex']).call('activity.status', {})
  expect(status).toMatchObject({ consent: 'given', coverage: { runs: 1, days: 1 } })
  expect(status.unread).toContainEqual({ agent: 'opencode', reason: expect.stringContaining('SQLite') })
})

test('bad lines are counted, those after them are read, and nothing private is kept or told', async () => {
  const { ran, read, deploy, uses, stored, events, runsNow, useNow } = withSkill()
  const file = await ran(
    { skills: [deploy] },
    `{"type":"brand_new","text":"${PRIVATE}"}\n\n`,
    `{"role":"user", ${PRIVATE} is not JSON\n`,
    message('user', 'user.text', PRIVATE.repeat(MAX_LINE_BYTES / 5)),
    typed(deploy),
    `{"role":"user","text":"${PRIVATE}`,
  )
  const before = fs.statSync(file)
  const status = await read()
  expect(status.passedOver).toEqual({ unknown: 1, malformed: 1, oversized: 1, unfinished: 1, unreadable: 0 })
  expect(await uses()).toBe(1)
  const runs = await runsNow()
  expect(runs).toMatchObject([{ match: 'confirmed' }])
  expect(stored() + JSON.stringify([events, status, runs, await useNow()])).not.toContain(PRIVATE)
  expect(fs.statSync(file)).toMatchObject({ mtimeMs: before.mtimeMs, ctimeMs: before.ctimeMs })
})

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['no last line end', (text) => text.trimEnd()],
  ['spaces in its JSON', (text) => text.replaceAll('":', '": ').replaceAll(',"', ', "')],
])('a transcript with %s reads the same', async (_, vary) => {
  const { ran, deploy, uses, runsNow, read } = withSkill()
  const file = await ran({ skills: [deploy] }, typed(deploy))
  fs.writeFileSync(file, vary(fs.readFileSync(file, 'utf8')))
  expect(await runsNow()).toMatchObject([{ match: 'confirmed' }])
  expect(await uses()).toBe(1)
  expect(Object.values((await read()).passedOver)).toEqual([0, 0, 0, 0, 0])
})

test('only what is new is read, and a half-written line once it is whole', async () => {
  const { ran, deploy, uses, read } = withSkill()
  const use = typed(deploy)
  const file = await ran({ skills: [deploy] }, message('assistant', 'text', 'x'.repeat(900_000)), use, use.slice(0, 90))
  expect(await uses()).toBe(1)
  fs.appendFileSync(file, use.slice(90))
  const readSync = vi.spyOn(fs, 'readSync')
  onTestFinished(() => readSync.mockRestore())
  expect((await read()).passedOver.unfinished).toBe(0)
  const bytes = readSync.mock.results.reduce((sum, { value }) => sum + value, 0)
  expect(bytes).toBeGreaterThan(0)
  expect(bytes).toBeLessThan(50_000)
  expect(await uses()).toBe(2)
})

test('a transcript that is cut short, rewritten, moved, copied or deleted gives what it holds now', async () => {
  const { ran, deploy, uses, runsNow, sandbox, shop } = withSkill()
  const use = typed(deploy)
  const file = await ran({ skills: [deploy] }, use, use)
  expect(await uses()).toBe(2)
  fs.truncateSync(file, fs.statSync(file).size - Buffer.byteLength(use))
  expect(await uses()).toBe(1)
  fs.writeFileSync(
    file,
    transcript({ id: 'b', cwd: shop, time: Date.now(), sent: 'Other. '.repeat(500), skills: [deploy] }),
  )
  expect(await uses()).toBe(0)

  const archived = sandbox.path('home/.codex/archived_sessions/rollout-1.jsonl')
  sandbox.write({ 'home/.codex/archived_sessions': { dir: true } })
  fs.copyFileSync(file, archived)
  const runs = await runsNow()
  expect(runs).toMatchObject([{ match: 'differs' }])
  fs.rmSync(file)
  expect(await runsNow()).toEqual(runs)
  fs.rmSync(archived)
  expect(await runsNow()).toEqual([])
  expect(fs.readFileSync(sandbox.path('data/activity.json'), 'utf8')).not.toContain('Other.')
})

test('equal guidance is stored once, a damaged store is made again, and a newer one is left alone', async () => {
  const { ran, read, stored, sandbox } = homeWith()
  await ran()
  await read()
  await ran()
  await read()
  expect(stored().split('Use pnpm.')).toHaveLength(2)

  const file = sandbox.path('data/activity.json')
  const sound = fs.readFileSync(file, 'utf8')
  for (const [text, after] of [
    [sound.slice(0, 200), /Use pnpm/],
    [sound.replace('"sent":0', '"sent":7'), /^(?!.*"sent":7)/],
    ['{"format":2}', /^\{"format":2\}$/],
  ]) {
    fs.writeFileSync(file, text)
    expect((await engineOn(sandbox, ['codex']).call('activity.read', {})).coverage.runs).toBe(2)
    expect(fs.readFileSync(file, 'utf8')).toMatch(after)
  }
})

test.each(['this', 'another'])('forgetting in %s process holds against a read that is under way', async (where) => {
  const during = {}
  async function run(job, caller) {
    const outcome = await runJob(job, caller)
    if (job.name === 'readTranscripts') await during.read?.()
    return outcome
  }
  const { ran, read, call, sandbox, stored } = homeWith({}, { run })
  await ran()
  await read()
  const other = engineOn(sandbox, ['codex'])
  await other.call('activity.read', {})
  await ran()
  during.read = () => (where === 'this' ? call : other.call)('activity.consent', { isGiven: false })
  expect(await call('activity.read', {})).toMatchObject({ consent: 'refused', transcripts: 0 })
  for (const each of [call, other.call]) expect((await each('activity.runs', { limit: 9 })).runs).toEqual([])
  expect(fs.existsSync(sandbox.path('data/activity.json'))).toBe(false)
  expect(stored()).not.toContain('pnpm')
})
