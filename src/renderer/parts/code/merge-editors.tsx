import { MergeView } from '@codemirror/merge'
import { Compartment, EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react'
import { useDebounced } from '../../ui/use-debounced'
import { masking } from './masking'
import { basics } from './setup'
import { useMasks } from './use-masks'
import './merge-pane.css'

interface Props {
  left: { title: string; text: string }
  /** Can be edited. Its text is taken only when the left one changes. */
  right: { title: string; text: string }
  onChange: (text: string) => void
}

const masksSlot = new Compartment()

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
export default function MergeEditors({ left, right, onChange }: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null)
  const report = useEffectEvent(onChange)
  const startText = useEffectEvent(() => right.text)
  const view = useRef<MergeView>(undefined)
  const { value, earlier, error } = useMasks([left.text, useDebounced(right.text, 300)])
  const masks = value ?? earlier
  // A left text is drawn only once its credentials are known, or the user does without that.
  const [clearedText, setClearedText] = useState<string>()
  if (value && clearedText !== left.text) setClearedText(left.text)
  const isCleared = clearedText === left.text
  const startMasks = useEffectEvent(() => masksSlot.of(masking(masks ?? [])))
  useEffect(() => {
    if (!isCleared) return
    const listener = EditorView.updateListener.of(({ docChanged, state }) => docChanged && report(state.doc.toString()))
    const merge = new MergeView({
      a: { doc: left.text, extensions: [basics(left.title), startMasks(), EditorState.readOnly.of(true)] },
      b: { doc: startText(), extensions: [basics(right.title), startMasks(), listener] },
      parent: holder.current ?? undefined,
      revertControls: 'a-to-b',
      renderRevertControl: takeButton,
      collapseUnchanged: { minSize: 12 },
    })
    view.current = merge
    return () => {
      view.current = undefined
      merge.destroy()
    }
  }, [left.text, left.title, right.title, isCleared])
  useEffect(() => {
    if (!masks) return
    for (const side of [view.current?.a, view.current?.b])
      side?.dispatch({ effects: masksSlot.reconfigure(masking(masks)) })
  }, [masks])
  return (
    <div className="merge-pane">
      <div className="merge-titles">
        <b className="clip">{left.title}</b>
        <b className="clip">{right.title}</b>
      </div>
      {error && !isCleared && (
        <div className="banner">
          <p>Credentials in these texts cannot be hidden just now.</p>
          <button type="button" className="button" onClick={() => setClearedText(left.text)}>
            Show the texts anyway
          </button>
        </div>
      )}
      <div ref={holder} className="merge-body" />
    </div>
  )
}
