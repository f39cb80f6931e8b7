import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { fakeEngine, finish, openBuffer, windowOn } from './buffer.test-helper'
import { combine } from './merge'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const othersOf = ({ buffer }) => buffer.draft.others.getState().map(({ text }) => text)

async function twoTyping() {
  const engine = fakeEngine('one')
  const [a, b] = [windowOn(engine), windowOn(engine)]
  a.type(' A')
  await finish(b.type(' B'))
  return { engine, a, b }
}

test('two windows have a draft each, are offered the other, and write nothing while idle', async () => {
  const { engine, a, b } = await twoTyping()
  await finish(Promise.all([a.buffer.refresh(), a.buffer.lookAtDrafts(), b.buffer.lookAtDrafts()]))
  expect([engine.draftTexts, engine.puts]).toEqual([['one A', 'one B'], 2])
  expect([othersOf(a), othersOf(b)]).toEqual([['one B'], ['one A']])
})

test.each([
  ['save', (buffer) => buffer.save()],
  ['discard', (buffer) => buffer.draft.keep(undefined)],
])('one window’s %s leaves the other’s draft', async (_, act) => {
  const { engine, a } = await twoTyping()
  await finish(act(a.buffer))
  expect(engine.draftTexts).toEqual(['one B'])
})

test('reloading breeds no drafts, with or without typing, from a draft that has no id', async () => {
  const { engine } = openBuffer('one', { text: 'old', base: { text: 'one', stamp: 'one' } })
  await finish(windowOn(engine).buffer.lookAtDrafts())
  expect(engine.puts).toBe(0)
  for (const key of 'abc') await finish(windowOn(engine).type(key))
  expect(engine.draftTexts).toEqual(['oldabc'])
})

test('a draft that holds only the saved text is cleared away', async () => {
  const { buffer, engine } = openBuffer('one')
  engine.drafts.set('x', { path: buffer.path, id: 'x', text: 'one', base: { text: '', stamp: '' }, isSetAside: true })
  await finish(buffer.lookAtDrafts())
  expect(engine.draftTexts).toEqual([])
})

test('a window writes its draft again when another has gone on from it', async () => {
  const first = openBuffer('one')
  await finish(first.type(' A'))
  await finish(windowOn(first.engine).buffer.replace('other'))
  await finish(first.buffer.lookAtDrafts())
  expect(first.engine.draftTexts).toEqual(['one A', 'other'])
})

test('taking the disk’s text sets the user’s aside, and it can be opened again', async () => {
  const window = openBuffer('one')
  const { buffer, engine, type, state } = window
  type(' mine')
  engine.text = 'theirs'
  await finish(buffer.refresh())
  await finish(buffer.takeDisk())
  expect(state()).toMatchObject({ text: 'theirs', isUnsaved: false })
  expect(engine.draft).toMatchObject({ text: 'one mine', isSetAside: true })
  await finish(type(' more'))
  await finish(buffer.switchTo(buffer.draft.others.getState()[0]))
  expect(state()).toMatchObject({ text: 'one mine', hasConflict: true })
  expect([engine.draftTexts, othersOf(window)]).toEqual([['one mine', 'theirs more'], ['theirs more']])
})

test.each([
  ['overwritten', 'theirs', true],
  ['deleted', undefined, false],
])(
  'a clean text that history lacks stays when its file is %s, also after a restart',
  async (_, onDisk, hasConflict) => {
    const engine = Object.assign(fakeEngine('only copy'), { notKept: 'It is outside.' })
    const { buffer, state } = windowOn(engine)
    engine.text = onDisk
    await finish(buffer.refresh())
    for (const each of [state, windowOn(engine).state])
      expect(each()).toMatchObject({ text: 'only copy', isUnsaved: true, hasConflict })
  },
)

test('the base outlasts the file’s absence, so a merge has the body once', async () => {
  const { buffer, engine, type } = openBuffer('a\nb\n')
  type('mine\n')
  for (const onDisk of [undefined, 'A\nb\n']) {
    engine.text = onDisk
    await finish(buffer.refresh())
  }
  expect(combine(buffer.text, engine.draft.base.text, engine.text)).toBe('A\nb\nmine\n')
})

test('a deleted file is saved in the form that it had, also after a restart', async () => {
  const form = { hasMark: true, isCrlf: true }
  const engine = Object.assign(fakeEngine('one'), { form })
  await finish(windowOn(engine).type(' two'))
  engine.text = undefined
  await finish(windowOn(engine).buffer.save())
  expect(engine).toMatchObject({ text: 'one two', savedForm: form, draft: undefined })
})

test.each(['failing', 'hanging'])('with its write %s, a draft waits in the browser for the next page', async (how) => {
  const { engine, host, type } = openBuffer('one')
  engine[how] = 'drafts.put'
  await finish(type(' two'))
  expect(host.drafts.unwritten.getState()).toMatchObject([{ draft: { text: 'one two' }, isInBrowser: true }])
  engine[how] = undefined
  await finish(windowOn(engine).host.drafts.flush())
  expect([engine.draftTexts, engine.browser.length]).toEqual([['one two'], 0])
})

test('a full browser is not said to have the draft', async () => {
  const { engine, host, type } = openBuffer('one')
  engine.failing = 'drafts.put'
  engine.browser.setItem = () => {
    throw new Error('No room.')
  }
  await finish(type(' two'))
  expect(host.drafts.unwritten.getState()).toMatchObject([{ isInBrowser: false }])
})

test('a save that gets no answer says so', async () => {
  const { buffer, engine, type, state } = openBuffer('one')
  engine.hanging = 'files.save'
  type(' two')
  void buffer.save()
  await finish()
  expect(state().isSaveSlow).toBe(true)
})

test('a base that was scrubbed is not written again', async () => {
  const { buffer, engine, type } = openBuffer('secret')
  buffer.replace('mine')
  engine.text = 'clean'
  await finish(buffer.refresh())
  engine.drafts.set(engine.draft.id, { ...engine.draft, base: { ...engine.draft.base, text: '' } })
  await finish(buffer.lookAtDrafts())
  await finish(type(' more'))
  expect(engine.draft).toMatchObject({ text: 'mine more', base: { text: '' } })
})

test.each([
  ['overwritten', 'third'],
  ['deleted', undefined],
])('the disk’s side of a conflict that history lacks is set aside when it is %s', async (_, last) => {
  const engine = Object.assign(fakeEngine('first'), { notKept: 'It is outside.' })
  const { buffer, type } = windowOn(engine)
  type(' mine')
  for (const onDisk of ['second', 'second', last]) {
    engine.text = onDisk
    await finish(buffer.refresh())
  }
  expect(engine.draftTexts).toEqual(['first mine', 'second'])
  expect(buffer.draft.others.getState()).toMatchObject([{ text: 'second', isSetAside: true }])
})
