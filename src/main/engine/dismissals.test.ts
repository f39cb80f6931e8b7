import { expect, test, vi } from 'vitest'
import { invisible, TOKEN, utf16 } from '../../core/findings/findings.test-helper'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

const LATER = TOKEN.replace('k3Jd', 'p9Xe')
const FIRST = `Use ${TOKEN}\nPlain.${invisible('one')}\n<!-- a -->\n`
const SECOND = `Also ${LATER}\nMore.${invisible('two')}\n${FIRST}`

const projectWith = (files) => sandboxWith({ 'home/p': { git: true }, ...files })
async function opened(sandbox) {
  const world = engineOn(sandbox, ['codex'])
  await world.add(sandbox.path('home/p'))
  return { ...world, rows: async () => (await world.findings()).map(({ id, line }) => `${id}:${line}`) }
}

test('a dismissal hides one secret or hidden text, wherever it moves, and no later one', async () => {
  const sandbox = projectWith({ 'home/p/AGENTS.md': FIRST })
  const { call, findings, rows } = await opened(sandbox)
  for (const { group } of await findings()) await call('findings.dismiss', { group, dismissed: true })
  expect(await rows()).toEqual([])
  sandbox.write({ 'home/p/AGENTS.md': SECOND })
  await vi.waitFor(async () => expect(await rows()).toEqual(['secret:1', 'hidden-text:2']), 10_000)
})

test('a dismissal of a whole file, as once stored, hides only what is there when it is first met', async () => {
  const sandbox = projectWith({ 'home/p/AGENTS.md': FIRST })
  const keys = ['secret', 'hidden-text'].map((id) => `${id} ${sandbox.path('home/p/AGENTS.md')}`)
  sandbox.write({ 'data/dismissed.json': JSON.stringify({ format: 1, projects: { [sandbox.path('home/p')]: keys } }) })
  const first = await opened(sandbox)
  expect(await first.rows()).toEqual([])
  await first.engine.stop()
  sandbox.write({ 'home/p/AGENTS.md': SECOND })
  expect(await (await opened(sandbox)).rows()).toEqual(['secret:1', 'hidden-text:2'])
})

test('secrets come first, and two on a line are two findings', async () => {
  const { rows } = await opened(
    projectWith({
      'home/p/AGENTS.md': `${TOKEN} ${LATER}\n`,
      'home/p/a/AGENTS.md': { base64: utf16('A.\n').toString('base64') },
    }),
  )
  expect(await rows()).toEqual(['secret:1', 'secret:1', 'encoding:1'])
})

test('the summary of a fix counts the findings that it fixes', async () => {
  const latin = (text) => ({ base64: Buffer.from(text, 'latin1').toString('base64') })
  const { call } = await opened(
    projectWith({ 'home/p/AGENTS.md': latin('\x93\xfa\n'), 'home/p/a/AGENTS.md': latin('é\n') }),
  )
  const review = await call('findings.planFix', { group: 'encoding:unmarked', means: 'files', encoding: 'shift_jis' })
  expect(review).toMatchObject({
    summary: expect.stringMatching(/^Fix 1 of 2 findings/),
    skipped: [expect.stringContaining('Line 1 is not shift_jis')],
    files: [{ after: { text: '日\n' } }],
  })
})
