import { MergeView } from '@codemirror/merge'
import { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react'
import { basics } from './setup'
import './merge-pane.css'

interface Props {
  left: { title: string; text: string }
  /** Can be edited. Its text is taken only when the left one changes. */
  right: { title: string; text: string }
  onChange: (text: string) => void
}

function takeButton(): HTMLElement {
  const button = Object.assign(document.createElement('button'), {
    type: 'button',
    textContent: '→',
    title: 'Take this part',
  })
  button.setAttribute('aria-label', button.title)
  // The merge view listens for the mouse alone.
  button.onclick = ({ detail }) => detail === 0 && button.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }))
  return button
}

/** Two texts side by side, with arrows that take a part of the left into the right. */
export function MergePane({ left, right, onChange }: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null)
  const report = useEffectEvent(onChange)
  const startText = useEffectEvent(() => right.text)
  useEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString()))
    const merge = new MergeView({
      a: { doc: left.text, extensions: [basics(left.title), EditorState.readOnly.of(true)] },
      b: { doc: startText(), extensions: [basics(right.title), listener] },
      parent: holder.current ?? undefined,
      revertControls: 'a-to-b',
      renderRevertControl: takeButton,
      collapseUnchanged: { minSize: 12 },
    })
    return () => merge.destroy()
  }, [left.text, left.title, right.title])
  return (
    <div className="merge-pane">
      <div className="merge-titles">
        <b className="clip">{left.title}</b>
        <b className="clip">{right.title}</b>
      </div>
      <div ref={holder} className="merge-body" />
    </div>
  )
}
