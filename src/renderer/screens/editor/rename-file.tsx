import { useState, type ReactElement } from 'react'
import { review } from '../../parts/changes/review'
import { PathField } from '../../parts/pickers/path-field'
import { call } from '../../state/api'
import { baseName, foldersDownTo, fromHome } from '../../state/paths'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { useAction } from '../../ui/use-action'
import type { Buffer } from './buffer'
import { moveTab } from './buffers'

export function RenameFile({ buffer }: { buffer: Buffer }): ReactElement {
  const { path } = buffer
  const [to, setTo] = useState(baseName(path))
  const { run, isBusy, error } = useAction()
  const base = foldersDownTo(path).at(-2) ?? path
  const canReview = !isBusy && to.trim() !== ''
  async function rename(signal: AbortSignal): Promise<void> {
    if (buffer.isUnsaved) throw new Error('Save your changes first.')
    const planned = await call('files.planRename', { path, to }, { signal })
    const made = planned.files.find(({ after }) => after.state !== 'absent')
    await review(planned, () => made && moveTab(path, made.path))
  }
  return (
    <Dialog
      title={`Rename \`${baseName(path)}\``}
      about={`A name or a relative path starts from \`${fromHome(base)}\`.`}
      actions={
        <button className="button primary" disabled={!canReview}>
          Review
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() => canReview && run(rename)}
    >
      <PathField label="New name or path" value={to} onChange={setTo} reading={error ? undefined : { base }} />
    </Dialog>
  )
}
