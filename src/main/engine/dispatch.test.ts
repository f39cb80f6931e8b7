import { expect, test } from 'vitest'
import { calls } from '../../shared/api'
import { dispatch } from './dispatch'

const handlers = Object.fromEntries(Object.keys(calls).map((name) => [name, () => 'reached']))

test.each(Object.keys(calls))('%s refuses malformed arguments', async (name) => {
  for (const input of [undefined, 7, 'x', ['x'], { unknown: 1 }, { path: 'a\0b' }, { project: { toString: 1 } }]) {
    expect(await dispatch(handlers, name, input)).toEqual({ ok: false, error: expect.stringMatching(/^Bad arguments/) })
  }
})

test('a sound call reaches its handler, and an unknown one reaches nothing', async () => {
  expect(await dispatch(handlers, 'files.open', { path: '/a' })).toEqual({ ok: true, value: 'reached' })
  for (const name of ['constructor', '__proto__', 'configure', 7])
    expect(await dispatch(handlers, name, null)).toMatchObject({ ok: false })
})
