import { Compartment, EditorState, type Text } from '@codemirror/state'
import { placeholder, tooltips } from '@codemirror/view'
import { EditorView } from 'codemirror'
import { basics, completion } from '../../../parts/code/setup'
import { baseName } from '../../../state/paths'
import { templateFields } from './fields'
import { marks } from './marks'

const access = new Compartment()

export function setReadOnly(view: EditorView, isReadOnly: boolean): void {
  view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(isReadOnly)) })
}

export function createView(path: string, doc: Text, onChange: () => void, onBlur: () => void): EditorView {
  return new EditorView({
    doc,
    extensions: [
      basics(`Text of ${baseName(path)}`),
      completion(path),
      // The pane's `contain` shifts a fixed list out of place, and clips what reaches beyond it.
      tooltips({ position: 'absolute', tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }),
      placeholder('Start typing, or insert a template.'),
      templateFields,
      marks,
      access.of([]),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      EditorView.domEventObservers({ blur: onBlur }),
    ],
  })
}
