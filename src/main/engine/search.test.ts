import { expect, test } from 'vitest'
import { sandboxWith } from '../sandbox.test-helper'
import { engineOn } from './engine.test-helper'

async function searching(text) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, 'home/p/AGENTS.md': text, 'home/.codex/AGENTS.md': 'Mine.' })
  const world = engineOn(sandbox, ['codex'])
  await world.add(sandbox.path('home/p'))
  return (query, limit = 1000) => world.call('search.all', { query, limit })
}

test('a phrase is found across backticks, bold and line ends, and a mark that is typed must be there', async () => {
  const search = await searching('Run `pnpm test`, **before** you\r\n_push_.\nUse snake_case in un**usual** `*.ts`.\n')
  const found = async (query) => (await search(query)).hits.map(({ line, match }) => [line, match])
  expect(await found('run pnpm test, before you push.')).toEqual([[1, 'Run `pnpm test`, **before** you _push_.']])
  expect(await found('run `pnpm test`, before')).toEqual([[1, 'Run `pnpm test`, **before']])
  expect(await found('**before** you push')).toEqual([[1, '**before** you _push']])
  expect(await found('unusual *.ts')).toEqual([[3, 'un**usual** `*.ts']])
  expect(await found('snake_case')).toHaveLength(1)
  for (const query of ['snakecase', '`before`', 'pnpm before']) expect(await found(query)).toEqual([])
})

test('runs of marks and the longest query get an answer', async () => {
  const search = await searching(`a ${'* '.repeat(5000)}\n${'_'.repeat(5000)}\n`)
  for (const query of [`a ${'* '.repeat(40)}x`, `${'_'.repeat(40)}x`, 'ab c.'.repeat(400)])
    expect((await search(query)).hits).toEqual([])
})

test('every line of a file is found, up to the limit, which is owned up to', async () => {
  const search = await searching('- zebra zebra\n'.repeat(30))
  expect(await search('zebra')).toMatchObject({ hits: { length: 30 }, hasMore: false, waiting: 0, failed: [] })
  expect(await search('zebra', 30)).toMatchObject({ hasMore: false })
  expect(await search('zebra', 25)).toMatchObject({ hits: { length: 25 }, hasMore: true })
})

test('a name matches only as it is shown', async () => {
  const search = await searching('Text.')
  expect((await search('home agents')).files).toEqual([])
  expect((await search('codex agents')).files).toHaveLength(1)
})

test('says how many projects it has not yet searched', async () => {
  const sandbox = sandboxWith({ 'home/p/AGENTS.md': 'Text.' })
  const { call } = engineOn(sandbox, ['codex'], { run: () => new Promise(() => undefined) })
  await call('projects.add', { folders: [sandbox.path('home/p')] })
  expect(await call('search.all', { query: 'text', limit: 5 })).toMatchObject({ hits: [], waiting: 2 })
})
