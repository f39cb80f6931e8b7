import { useState, type ReactElement } from 'react'
import type { FileChange } from '../../../shared/projects'
import { MaskedPatch } from '../../parts/history/masked-patch'
import { fromHome } from '../../state/paths'
import { pathInProject, projectName } from '../../state/projects'
import { openFile } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { list } from '../../ui/format'

/** What has happened to a file since the user last looked. It steps through the others too. */
export function ChangeDialog({ changes, first }: { changes: readonly FileChange[]; first: number }): ReactElement {
  const [index, setIndex] = useState(first)
  const change = changes[index] as FileChange
  const { project, path, kind, links } = change
  const { value, error } = useAnswer('history.sinceSeen', { project, path }, ['projects.changed', 'history.changed'])
  const others = links && ` It is also reached as ${list(links.map((link) => `\`${fromHome(link)}\``))}.`

  function open(): void {
    closeDialog()
    openFile(path)
  }
  const actions = (
    <>
      {changes.length > 1 && (
        <button type="button" className="button" onClick={() => setIndex((index + 1) % changes.length)}>
          Next file <span className="faint">{`${index + 1} of ${changes.length}`}</span>
        </button>
      )}
      <button className="button primary">Open the file</button>
    </>
  )
  return (
    <Dialog
      title={`${projectName(project)}: \`${pathInProject(change)}\``}
      about={`It was ${kind} outside Foreword since you last looked.${others ?? ''}`}
      size="large"
      actions={actions}
      cancel="Close"
      error={error}
      onClose={closeDialog}
      onSubmit={open}
    >
      {value?.before ? (
        <div className="file-change">
          <MaskedPatch before={value.before} after={value.after} />
        </div>
      ) : (
        <p className="faint">
          {value && 'History does not have the text that it had then, so there is nothing to compare with.'}
        </p>
      )}
    </Dialog>
  )
}
