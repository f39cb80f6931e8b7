import { createHash } from 'node:crypto'
import { expect, test, vi } from 'vitest'
import { sandboxWith } from '../../sandbox.test-helper'
import { Drafts } from './drafts'

const path = '/shop/AGENTS.md'
const draft = (id, text, more) => ({ path, id, text, base: { text: 'base', stamp: 's' }, ...more })
const draftsIn = (files) => new Drafts(sandboxWith(files).path('data'), vi.fn(), vi.fn())
const texts = async (drafts, file) => (await drafts.list(file)).map(({ text }) => text)

test('each id has a draft of its own, beside one of format 1, and the newest comes first', async () => {
  const name = createHash('sha1').update(path).digest('hex')
  const drafts = draftsIn({
    [`data/drafts/${name}.json`]: JSON.stringify({ format: 1, draft: draft(undefined, 'old') }),
  })
  await drafts.put(draft('a', 'A', { time: '2026-01-01T00:00:00Z' }))
  await drafts.put(draft('../b', 'B', { time: '2026-01-02T00:00:00Z' }))
  await drafts.put({ ...draft('a', 'elsewhere'), path: '/other.md' })
  expect(await texts(drafts, path)).toEqual(['B', 'A', 'old'])
  await drafts.drop({ path })
  await drafts.drop({ path, id: 'a' })
  expect(await texts(drafts)).toEqual(['B', 'elsewhere'])
})

test('neither a late put nor a drop of an older text takes a newer one', async () => {
  const drafts = draftsIn({})
  await drafts.put(draft('a', 'newer', { revision: 2 }))
  await drafts.put(draft('a', 'older', { revision: 1 }))
  await drafts.drop({ path, id: 'a', text: 'older' })
  expect(await texts(drafts)).toEqual(['newer'])
  await drafts.drop({ path, id: 'a', text: 'newer' })
  expect(await texts(drafts)).toEqual([])
})
