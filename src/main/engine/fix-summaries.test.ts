import { chmodSync } from 'node:fs'
import { expect, test } from 'vitest'
import { TOKEN } from '../../core/findings/findings.test-helper'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

async function opened(files) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, ...files })
  const world = engineOn(sandbox, ['codex'])
  await world.add(sandbox.path('home/p'))
  return { ...world, sandbox }
}

test('the summary of a fix counts the findings that it fixes', async () => {
  const latin = (text) => ({ base64: Buffer.from(text, 'latin1').toString('base64') })
  const { call } = await opened({ 'home/p/AGENTS.md': latin('\x93\xfa\n'), 'home/p/a/AGENTS.md': latin('é\n') })
  const review = await call('findings.planFix', { group: 'encoding:unmarked', means: 'files', encoding: 'shift_jis' })
  expect(review).toMatchObject({
    summary: expect.stringMatching(/^Fix 1 of 2 findings/),
    skipped: [expect.stringContaining('Line 1 is not shift_jis')],
    files: [{ after: { text: '日\n' } }],
  })
})

test('a bulk edit names a file that cannot be written, with no secret in full, and does the rest', async () => {
  const locked = `home/p/${TOKEN}/AGENTS.md`
  const { call, sandbox } = await opened({ 'home/p/AGENTS.md': 'npm\n', [locked]: 'Also npm.\n' })
  chmodSync(sandbox.path(locked), 0o444)
  const edit = { kind: 'replace', find: 'npm', replacement: 'bun' }
  expect(await call('bulk.plan', { projects: [sandbox.path('home/p')], edit })).toMatchObject({
    files: [{ after: { text: 'bun\n' } }],
    skipped: ['In `p`, `ghp_…/AGENTS.md` is not writable, and is left alone.'],
  })
})
