import { EditorState } from '@codemirror/state'
import { vi } from 'vitest'
import { Buffer } from './buffer'

const path = '/shop/AGENTS.md'

/** As much of an editor as a buffer uses, with no DOM. */
function createView(_path, doc, onChange) {
  return {
    state: EditorState.create({ doc }),
    dispatch(spec) {
      const transaction = this.state.update(spec)
      this.state = transaction.state
      if (transaction.docChanged) onChange()
    },
    destroy: () => undefined,
  }
}

/** A buffer on a fake engine that holds one file and its draft. A file's stamp is its text. */
export function openBuffer(text, draft) {
  const engine = { text, draft, failing: undefined, needsReview: false }
  const file = () => ({
    path,
    exists: engine.text !== undefined,
    text: engine.text ?? '',
    stamp: engine.text ?? 'absent',
    isUtf8: true,
  })
  const handlers = {
    'files.open': file,
    'files.save'(input) {
      if (input.stamp !== file().stamp) return { movedOn: file() }
      if (engine.needsReview) return { review: { id: 'review' } }
      engine.text = input.text
      return { saved: file() }
    },
    'drafts.put': (input) => (engine.draft = input),
    'drafts.drop': () => (engine.draft = undefined),
  }
  async function call(name, input) {
    if (name === engine.failing) throw new Error('The disk is full.')
    const value = handlers[name](input)
    await new Promise((resolve) => setTimeout(resolve, 10))
    return value
  }
  const host = { call, createView, review: vi.fn(), markUnsaved: vi.fn(), onFailure: vi.fn() }
  const buffer = new Buffer(host, file(), draft)
  const type = (insert) => buffer.view.dispatch({ changes: { from: buffer.text.length, insert } })
  return { buffer, engine, host, type, state: buffer.store.getState }
}
