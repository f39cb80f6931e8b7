import { useState, type ReactElement } from 'react'
import type { Draft } from '../../../shared/editor'
import { MaskedPatch } from '../../parts/history/masked-patch'
import { when } from '../../ui/when'
import { baseName } from '../../state/paths'
import { drafts } from '../../state/tabs'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { useAction } from '../../ui/use-action'
import type { Buffer } from './buffer'
import { TakeAway } from '../../parts/code/take-away'

/** Shows how another draft of the file differs from the editor's text. */
export function OtherDraft({ buffer, others }: { buffer: Buffer; others: Draft[] }): ReactElement {
  const [index, setIndex] = useState(0)
  const draft = others[index] as Draft
  const { run, isBusy, error } = useAction()
  async function throwAway(): Promise<void> {
    await drafts.drop(draft)
    await buffer.lookAtDrafts()
    closeDialog()
  }
  function open(): void {
    buffer.switchTo(draft)
    closeDialog()
  }
  const actions = (
    <>
      <button type="button" className="button dangerous" disabled={isBusy} onClick={() => run(throwAway)}>
        Throw it away
      </button>
      <button className="button primary">Open it</button>
    </>
  )
  return (
    <Dialog
      title={`Other unsaved text of \`${baseName(buffer.path)}\``}
      about="Lines with + are only in that text, and lines with − only in the editor. If you open it, what is unsaved in the editor is set aside."
      size="large"
      actions={actions}
      error={error}
      onClose={closeDialog}
      onSubmit={open}
    >
      <div className="line-up">
        <select
          className="select shrinks"
          aria-label="Which text"
          value={index}
          onChange={({ target }) => setIndex(Number(target.value))}
        >
          {others.map(({ time, isSetAside }, at) => (
            <option key={at} value={at}>
              {time ? when(time) : 'Earlier'} · {isSetAside ? 'Set aside' : 'Unsaved'}
            </option>
          ))}
        </select>
        <span className="spacer" />
        <TakeAway path={buffer.path} text={() => draft.text} />
      </div>
      <div className="file-change">
        <MaskedPatch before={{ state: 'text', text: buffer.text }} after={{ state: 'text', text: draft.text }} />
      </div>
    </Dialog>
  )
}
