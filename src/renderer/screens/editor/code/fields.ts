// A template's fields. Their hints are only drawn, since most agents would send them.
import { Prec, StateEffect, StateField } from '@codemirror/state'
import { Decoration, EditorView, keymap } from '@codemirror/view'
import type { Filled } from '../../../../core'
import { Note } from './marks'
import { noteStubs, stubs } from './stubs'

type Field = Filled['fields'][number]

const setFields = StateEffect.define<Field[]>()

const fields = StateField.define<Field[]>({
  create: () => [],
  update(current, { effects, changes }) {
    const fresh = effects.find((effect) => effect.is(setFields))
    if (fresh || changes.empty) return fresh?.value ?? current
    return current
      .filter(({ from, to }) => changes.touchesRange(from, to) !== 'cover')
      .map(({ from, to, hint }) => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1), hint }))
  },
  provide: (field) =>
    EditorView.decorations.from(field, (all) =>
      Decoration.set(
        all.map(({ from, to, hint }) =>
          from === to
            ? Decoration.widget({ widget: new Note(hint, 'field-hint'), side: 1 }).range(from)
            : Decoration.mark({ class: 'field-value', attributes: { title: hint } }).range(from, to),
        ),
        true,
      ),
    ),
})

function move(view: EditorView, step: 1 | -1): boolean {
  const { from, to } = view.state.selection.main
  const all = view.state.field(fields)
  const next = step === 1 ? all.find((field) => field.from > to) : all.findLast((field) => field.to < from)
  if (next) view.dispatch({ selection: { anchor: next.from, head: next.to }, scrollIntoView: true })
  return next !== undefined
}

function leave(view: EditorView): boolean {
  const hadFields = view.state.field(fields).length > 0
  view.dispatch({ effects: setFields.of([]) })
  return hadFields
}

export const templateFields = [
  fields,
  stubs,
  Prec.high(
    keymap.of([
      { key: 'Tab', run: (view) => move(view, 1), shift: (view) => move(view, -1) },
      { key: 'Escape', run: leave },
    ]),
  ),
]

/** Puts a template after the cursor's line, or at the end if the cursor is at the very start. It replaces nothing. */
export function insertTemplate(view: EditorView, filled: Filled): void {
  const { doc, selection } = view.state
  const at = selection.main.to === 0 ? doc.length : doc.lineAt(selection.main.to).to
  const gap = at === 0 ? '' : '\n\n'.slice(/\n{0,2}$/.exec(doc.sliceString(Math.max(0, at - 2), at))?.[0].length)
  const start = at + gap.length
  const placed = filled.fields.map(({ from, to, hint }) => ({ from: start + from, to: start + to, hint }))
  view.dispatch({
    changes: { from: at, insert: gap + filled.text },
    selection: { anchor: placed[0]?.from ?? start, head: placed[0]?.to ?? start },
    effects: [setFields.of(placed), noteStubs(filled, start)],
    scrollIntoView: true,
  })
  view.focus()
}
