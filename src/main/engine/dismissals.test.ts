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

test('past the limit of secrets in a file, a later one still shows', async () => {
  const many = Array.from({ length: 20 }, (_, at) => `${TOKEN.slice(0, -2)}${at + 10}\n`).join('')
  const sandbox = projectWith({ 'home/p/AGENTS.md': many })
  const { call, rows } = await opened(sandbox)
  await call('findings.dismiss', { group: 'secret', dismissed: true })
  expect(await rows()).toEqual([])
  sandbox.write({ 'home/p/AGENTS.md': `${many}${LATER}\n` })
  await vi.waitFor(async () => expect(await rows()).toEqual(['secret:20']), 10_000)
})
