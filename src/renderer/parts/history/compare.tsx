import { useState, type ReactElement } from 'react'
import type { Shown } from '../../../shared/editor'
import type { Version } from '../../../shared/history'
import { call } from '../../state/api'
import { baseName } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { count, plain } from '../../ui/format'
import { useAction } from '../../ui/use-action'
import { review } from '../changes/review'
import { MaskedPatch } from './masked-patch'
import { when } from '../../ui/when'

const EDITOR = 'editor'
const NOTHING = ''

interface Props {
  path: string
  version: Version
  /** The editor's text, if the file is open. Parts can then be restored into it. */
  editor?: { text: string; replace: (text: string) => void }
}

/** Any two versions of a file. It starts with what one version changed. */
export function Compare({ path, version, editor }: Props): ReactElement {
  const versions = useAnswer('history.timeline', { path, limit: 1000 }, 'history.changed').value?.items ?? [version]
  const [sides, setSides] = useState({ From: version.previous ?? NOTHING, To: version.version })
  const [edited, setEdited] = useState(editor?.text ?? '')
  const [before, after] = [useSide(path, sides.From, edited), useSide(path, sides.To, edited)]
  const { run, isBusy, error } = useAction()
  const [parts, setParts] = useState(0)

  function restorePart(text: string): void {
    setEdited(text)
    setParts(parts + 1)
  }
  function submit(): void {
    if (parts === 0)
      return run((signal) => review(call('history.planRestore', { path, version: sides.From }, { signal })))
    editor?.replace(edited)
    closeDialog()
  }
  const hint =
    parts > 0
      ? 'What you keep goes into the editor. The file changes when you save.'
      : 'To restore one part, compare with the text in the editor.'
  const restore =
    parts > 0 ? (
      <button className="button primary">Keep {count(parts, 'restored part')}</button>
    ) : (
      <button className="button primary" disabled={isBusy || sides.From === NOTHING || sides.From === EDITOR}>
        Restore the “From” version
      </button>
    )
  return (
    <Dialog
      title={`Versions of \`${baseName(path)}\``}
      about={editor && hint}
      size="large"
      actions={restore}
      error={error ?? before.error ?? after.error}
      onClose={closeDialog}
      onSubmit={submit}
    >
      <div className="line-up">
        {(['From', 'To'] as const).map((side) => (
          <label key={side} className="line-up">
            {side}
            <select
              className="select shrinks"
              value={sides[side]}
              onChange={({ target }) => setSides({ ...sides, [side]: target.value })}
            >
              {editor && <option value={EDITOR}>The text in the editor</option>}
              {versions.map((each, index) => (
                <option key={each.version} value={each.version}>
                  {labelOf(each, index)}
                </option>
              ))}
              <option value={NOTHING}>Nothing</option>
            </select>
          </label>
        ))}
      </div>
      <div className="file-change">
        {before.value && after.value && (
          <MaskedPatch
            before={before.value}
            after={after.value}
            onRestore={sides.To === EDITOR && before.value.state === 'text' ? restorePart : undefined}
          />
        )}
      </div>
    </Dialog>
  )
}

/** Saves in a row share a summary and often a minute, so the label leads with what tells them apart. */
function labelOf({ time, summary, state, added, removed }: Version, age: number): string {
  const change = { file: `+${added} −${removed}`, link: 'link', absent: 'not there' }[state]
  return [age === 0 ? 'Latest' : `${age} back`, when(time, { withSeconds: true }), change, plain(summary)].join(' · ')
}

function useSide(path: string, version: string, edited: string): { value?: Shown; error?: string } {
  const isStored = version !== EDITOR && version !== NOTHING
  const { value, error } = useAnswer('history.read', isStored ? { path, version } : undefined, 'history.changed')
  if (isStored) return { value, error }
  return { value: version === EDITOR ? { state: 'text', text: edited } : { state: 'absent', text: '' } }
}
