import { useState, type ReactElement } from 'react'
import type { Review } from '../../../shared/editor'
import { call } from '../../state/api'
import { attempt, notify } from '../../state/app'
import { fromHome } from '../../state/paths'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count, list } from '../../ui/format'
import { Prose } from '../../ui/prose'
import { useAction } from '../../ui/use-action'
import { Consequences } from './consequences'
import { Effects } from './effects'
import { Patch } from './patch'

const FILES_UNFOLDED = 6
const FILES_LISTED = 200

/** Shows a change, and applies it if the user agrees. `onCancel` takes the place of closing the dialog. */
export async function review(
  planned: Review | Promise<Review>,
  onApplied?: (entry?: string) => void,
  onCancel = closeDialog,
): Promise<'handed-on'> {
  showDialog(<ReviewDialog review={await planned} onApplied={onApplied} onCancel={onCancel} />)
  return 'handed-on'
}

export function undo(id?: string): void {
  attempt(review(call('history.planUndo', { id })))
}

interface Props {
  review: Review
  onApplied?: (entry?: string) => void
  onCancel: () => void
}

function ReviewDialog({ review: planned, onApplied, onCancel }: Props): ReactElement {
  const { id, summary, files, confirm, skipped, unwritable } = planned
  const [isConfirmed, setIsConfirmed] = useState(confirm.length === 0)
  const [shownFiles, setShownFiles] = useState(FILES_LISTED)
  const { run, isBusy, error } = useAction()
  async function apply(): Promise<void> {
    const entry = await call('changes.apply', { id, confirmed: confirm })
    closeDialog()
    onApplied?.(entry ?? undefined)
    if (!entry) return notify('Nothing differed, so nothing was written.')
    const left = skipped.length > 0 ? `, with ${count(skipped.length, 'thing')} left undone` : ''
    const undoing = { label: 'Undo', run: () => Promise.resolve(undo(entry)) }
    notify(`Done: ${summary}. ${count(files.length, 'file')} changed${left}.`, undoing)
  }
  const canApply = !isBusy && isConfirmed && files.length > 0 && unwritable.length === 0
  return (
    <Dialog
      title={summary}
      about={`${count(files.length, 'file')}. History keeps what is there now, so this can be undone.`}
      size="large"
      actions={
        <button className="button primary" disabled={!canApply}>
          Apply
        </button>
      }
      error={error}
      onClose={onCancel}
      onSubmit={() => canApply && run(apply)}
    >
      <Consequences review={planned} />
      <Effects effects={planned.effects} />
      {files.slice(0, shownFiles).map((file, index) => (
        <FileChange key={index} file={file} isUnfolded={index < FILES_UNFOLDED} />
      ))}
      {files.length > shownFiles && (
        <button type="button" className="button" onClick={() => setShownFiles(files.length)}>
          Show {count(files.length - shownFiles, 'more file')}
        </button>
      )}
      {confirm.length > 0 && (
        <label className="warning check consent">
          <input type="checkbox" onChange={({ target }) => setIsConfirmed(target.checked)} />
          <span>
            Allow writing to <Prose>{list(confirm.map((path) => `\`${fromHome(path)}\``))}</Prose>, which{' '}
            {confirm.length === 1 ? 'is' : 'are'} outside the project
          </span>
        </label>
      )}
    </Dialog>
  )
}

function FileChange({
  file: { path, before, after },
  isUnfolded,
}: {
  file: Review['files'][number]
  isUnfolded: boolean
}): ReactElement {
  const [isOpen, setIsOpen] = useState(isUnfolded)
  return (
    <details className="file-change" open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary>
        <code>{fromHome(path)}</code> {before.state === 'absent' && <Badge tone="good">new</Badge>}
        {after.state === 'absent' && <Badge tone="bad">deleted</Badge>}
      </summary>
      {isOpen && <Patch before={before} after={after} />}
    </details>
  )
}
