import { EditorState } from '@codemirror/state'
import { expect, test } from 'vitest'
import { noteStubs, stubs, unfilled } from './stubs'

/** Each `§` is an empty field. Each edit puts text after the first place that reads so. */
function saved(template, edits = {}) {
  const fields = [...template.matchAll(/§/g)].map(({ index }, at) => ({ from: index - at, to: index - at, hint: '' }))
  const text = template.replaceAll('§', '')
  let state = EditorState.create({ extensions: stubs })
  state = state.update({ changes: { from: 0, insert: text }, effects: noteStubs({ text, fields }, 0) }).state
  for (const [after, insert] of Object.entries(edits))
    state = state.update({ changes: { from: state.doc.toString().indexOf(after) + after.length, insert } }).state
  return state.update({ changes: unfilled(state).ranges }).newDoc.toString()
}

const PROJECT = '## Commands\n\n- Test: `§`\n- Format: `§`\n\n## Limits\n\n- Ask: §\n\n## Pitfalls\n\n- §\n'

test.each([
  [
    'stubs go, with the headings that they leave empty',
    PROJECT,
    { 'Test: `': 'make' },
    '## Commands\n\n- Test: `make`\n',
  ],
  ['also ahead of what is filled in', PROJECT, { 'Pitfalls\n\n- ': 'None' }, '## Pitfalls\n\n- None\n'],
  ['a label that is answered below stays', PROJECT, { 'Ask: ': '\n  - a push' }, '## Limits\n\n- Ask: \n  - a push\n'],
  ['a like line of the user’s stays', '- A: §\n', { 'A: ': '\n- Mine:\n-' }, '- Mine:\n-\n'],
  ['a heading stays above its parts', '# A\n- §\n## B\n- b\n', {}, '# A\n## B\n- b\n'],
  ['a heading with no field stays', '# A\n\n# B\n', {}, '# A\n\n# B\n'],
  ['a sentence stays', 'Use § and never Jest.\n', {}, 'Use  and never Jest.\n'],
  ['a rule ahead of a label stays', '- Never push. Except: §\n', {}, '- Never push. Except: \n'],
  ['a command ahead of a label stays', '- Run `make`, then: §\n', {}, '- Run `make`, then: \n'],
  ['a numbered stub goes', '1. §\n2. Then: §\n3. Go\n', {}, '3. Go\n'],
  ['front matter stays', '---\nglobs: §\n---\n- §\n- b\n', {}, '---\nglobs: \n---\n- b\n'],
  ['nothing is left of an unfilled template', PROJECT, {}, ''],
])('%s', (_, template, edits, expected) => expect(saved(template, edits)).toBe(expected))

test('a template that was deleted leaves alone the like line that followed it', () => {
  const text = '- Format: \n'
  const effects = noteStubs({ text, fields: [{ from: 10, to: 10, hint: '' }] }, 0)
  const start = EditorState.create({ doc: `${text}- Mine\n`, extensions: stubs })
  const { state } = start.update({ changes: { from: 0, insert: text }, effects })
  expect(unfilled(state).count).toBe(1)
  expect(unfilled(state.update({ changes: { from: 0, to: text.length } }).state)).toEqual({ ranges: [], count: 0 })
})
