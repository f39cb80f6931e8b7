import { EditorState } from '@codemirror/state'
import { vi } from 'vitest'
import { DraftStore } from '../../state/draft-store'
import { Buffer } from './buffer'

const path = '/shop/AGENTS.md'

/** As much of an editor as a buffer uses, with no DOM. */
function createView(_path, doc, onChange, onBlur) {
  return {
    state: EditorState.create({ doc }),
    dispatch(spec) {
      const transaction = this.state.update(spec)
      this.state = transaction.state
      if (transaction.docChanged) onChange()
    },
    blur: onBlur,
    destroy: () => undefined,
  }
}

function fakeStorage() {
  const items = new Map()
  return {
    get length() {
      return items.size
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  }
}

/** It holds one file and its drafts. A file's stamp is its text. */
export function fakeEngine(text) {
  return {
    text,
    drafts: new Map(),
    puts: 0,
    browser: fakeStorage(),
    /** The newest. */
    get draft() {
      return [...this.drafts.values()].at(-1)
    },
    get draftTexts() {
      return [...this.drafts.values()].map((draft) => draft.text).sort()
    },
  }
}

/** One more window on that engine. */
export function windowOn(engine, draft = engine.draft) {
  const file = () => ({
    path,
    exists: engine.text !== undefined,
    text: engine.text ?? '',
    stamp: engine.text ?? 'absent',
    form: engine.text === undefined ? undefined : engine.form,
    notKept: engine.notKept,
    isUtf8: true,
  })
  const handlers = {
    'files.open': file,
    'files.save'(input) {
      if (input.stamp !== file().stamp) return { movedOn: file() }
      if (engine.needsReview) return { review: { id: 'review' } }
      Object.assign(engine, { text: input.text, savedForm: input.form })
      return { saved: file() }
    },
    'drafts.of': () => [...engine.drafts.values()],
    'drafts.put'(input) {
      engine.puts++
      engine.drafts.set(input.id, input)
    },
    'drafts.drop'({ id, text }) {
      if (text === undefined || engine.drafts.get(id)?.text === text) engine.drafts.delete(id)
    },
  }
  async function call(name, input) {
    if (name === engine.failing) throw new Error('The disk is full.')
    if (name === engine.hanging) await new Promise(() => undefined)
    const value = handlers[name](input)
    await new Promise((resolve) => setTimeout(resolve, 10))
    return value
  }
  const drafts = new DraftStore(call, engine.browser)
  const host = { call, drafts, createView, review: vi.fn(), markUnsaved: vi.fn(), onFailure: vi.fn() }
  const buffer = new Buffer(host, file(), draft)
  const type = (insert) => buffer.view.dispatch({ changes: { from: buffer.text.length, insert } })
  return { buffer, engine, host, type, state: buffer.store.getState }
}

export function openBuffer(text, draft) {
  const engine = fakeEngine(text)
  if (draft) engine.drafts.set(draft.id, { path, ...draft })
  return windowOn(engine)
}

export async function finish(work) {
  await Promise.all([work, vi.runAllTimersAsync()])
}
