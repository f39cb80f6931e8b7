import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { finish, openBuffer } from './buffer.test-helper'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const draftOn = (base, text) => ({ text, base: { text: base, stamp: base } })

test('an opened file is clean, and has no draft', () => {
  const { buffer, engine, state } = openBuffer('one')
  expect(state()).toMatchObject({ text: 'one', isUnsaved: false, hasConflict: false })
  expect([engine.draft, buffer.isKept]).toEqual([undefined, true])
})

test('typing is unsaved at once, and a draft after a pause; typing it back drops the draft', async () => {
  const { buffer, engine, type, state } = openBuffer('one')
  type(' two')
  expect([state().isUnsaved, buffer.isKept, engine.draft]).toEqual([true, false, undefined])
  await finish()
  expect(engine.draft).toMatchObject(draftOn('one', 'one two'))
  expect(buffer.isKept).toBe(true)
  buffer.replace('one')
  await finish()
  expect([state().isUnsaved, engine.draft]).toEqual([false, undefined])
})

test('leaving the editor brings the panels up to date without a pause', () => {
  const { buffer, type, state } = openBuffer('one')
  type(' two')
  expect(state().text).toBe('one')
  buffer.view.blur()
  expect(state().text).toBe('one two')
})

test('someone who never pauses gets a draft within two seconds', async () => {
  const { engine, type } = openBuffer('')
  for (let key = 0; key < 20; key++) {
    type('x')
    await vi.advanceTimersByTimeAsync(100)
  }
  expect(engine.draft.text).toBe('x'.repeat(20))
})

test.each([
  ['one', false],
  ['changed while the app was closed', true],
])('a draft comes back over %j', (onDisk, hasConflict) => {
  expect(openBuffer(onDisk, draftOn('one', 'mine')).state()).toMatchObject({
    text: 'mine',
    isUnsaved: true,
    hasConflict,
  })
})

test('a save writes the text, and drops the draft', async () => {
  const { buffer, engine, host, type, state } = openBuffer('one')
  type(' two')
  await finish()
  await finish(buffer.save())
  expect([engine.text, engine.draft, state().isUnsaved]).toEqual(['one two', undefined, false])
  expect(host.markUnsaved).toHaveBeenLastCalledWith(buffer.path, false)
})

test('what is typed during a save stays unsaved on top of it', async () => {
  const { buffer, engine, type, state } = openBuffer('one')
  type(' two')
  const saving = buffer.save()
  await vi.advanceTimersByTimeAsync(5)
  type(' three')
  await finish(saving)
  expect(engine).toMatchObject({ text: 'one two', draft: draftOn('one two', 'one two three') })
  expect(state()).toMatchObject({ isUnsaved: true, hasConflict: false })
})

test('a read that a save has overtaken does not bring the old text back', async () => {
  const { buffer, type } = openBuffer('one')
  const reading = buffer.refresh()
  await vi.advanceTimersByTimeAsync(5)
  const seen = vi.spyOn(buffer.store, 'setState')
  type(' two')
  await finish(Promise.all([reading, buffer.save()]))
  expect(seen.mock.calls.flatMap(([{ file }]) => file?.text ?? [])).toEqual(['one two'])
})

test('a save that needs a review is clean only once that is applied', async () => {
  const { buffer, engine, host, type, state } = openBuffer('one')
  engine.needsReview = true
  type(' two')
  await finish(buffer.save())
  expect([engine.text, state().isUnsaved]).toEqual(['one', true])
  engine.text = 'one two'
  const [, onApplied] = host.review.mock.calls[0]
  await finish(onApplied())
  expect(state()).toMatchObject({ isUnsaved: false, hasConflict: false })
})

test('a clean buffer follows an outside change', async () => {
  const { buffer, engine, state } = openBuffer('one')
  engine.text = 'theirs'
  await finish(buffer.refresh())
  expect(state()).toMatchObject({ text: 'theirs', isUnsaved: false, hasConflict: false })
})

test.each(['refresh', 'save'])('an outside change under unsaved text is a conflict, found by %s', async (action) => {
  const { buffer, engine, type, state } = openBuffer('one')
  type(' mine')
  engine.text = 'theirs'
  await finish(buffer[action]())
  expect(state()).toMatchObject({ text: 'one mine', hasConflict: true, file: { text: 'theirs' } })
  expect(engine).toMatchObject({ text: 'theirs', draft: draftOn('one', 'one mine') })

  buffer.resolve('both')
  expect(state()).toMatchObject({ isUnsaved: true, hasConflict: false })
  await finish(buffer.save())
  expect(engine.text).toBe('both')
})

test.each([
  ['is deleted', undefined, true],
  ['gets the same words', 'one mine', false],
])('unsaved text stays, with no conflict, when its file %s', async (_, onDisk, isUnsaved) => {
  const { buffer, engine, type, state } = openBuffer('one')
  type(' mine')
  engine.text = onDisk
  await finish(buffer.refresh())
  expect(state()).toMatchObject({ text: 'one mine', isUnsaved, hasConflict: false })
})

test('a failed save keeps the text and its draft, and the next one works', async () => {
  const { buffer, engine, type } = openBuffer('one')
  type(' two')
  engine.failing = 'files.save'
  await finish(expect(buffer.save()).rejects.toThrow('The disk is full.'))
  expect(engine).toMatchObject({ text: 'one', draft: { text: 'one two' } })
  engine.failing = undefined
  await finish(buffer.save())
  expect(engine.text).toBe('one two')
})

test('a draft that cannot be written is reported, and counts as not kept until one is', async () => {
  const { buffer, engine, host, type } = openBuffer('one')
  engine.failing = 'drafts.put'
  await finish(type(' two'))
  expect(host.drafts.unwritten.getState()).toMatchObject([{ cause: 'The disk is full.' }])
  expect(buffer.isKept).toBe(false)
  engine.failing = undefined
  await finish(type(' three'))
  expect([buffer.isKept, host.drafts.unwritten.getState()]).toEqual([true, []])
})

test('a closed buffer writes no draft, whatever reply comes late', async () => {
  const { buffer, engine, type } = openBuffer('one')
  type(' thrown away')
  const reading = buffer.refresh()
  buffer.close()
  await finish(reading)
  expect(engine.draft).toBeUndefined()
})
