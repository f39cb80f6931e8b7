import { useState, type ReactElement } from 'react'
import type { Effect } from '../../../core'
import type { Review } from '../../../shared/editor'
import { call } from '../../state/api'
import { agentInfo, attempt, notify } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useTabs } from '../../state/tabs'
import { Badge } from '../../ui/badge'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { count, list, number } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { useAction } from '../../ui/use-action'
import { Patch } from './patch'

const FILES_UNFOLDED = 6

/** Shows a change, and applies it if the user agrees. */
export async function review(planned: Review | Promise<Review>, onApplied?: () => void): Promise<'handed-on'> {
  showDialog(<ReviewDialog review={await planned} onApplied={onApplied} />)
  return 'handed-on'
}

export function undo(id?: string): void {
  attempt(review(call('history.planUndo', { id })))
}

function ReviewDialog({ review: planned, onApplied }: { review: Review; onApplied?: () => void }): ReactElement {
  const { id, summary, files, effects, confirm, warnings } = planned
  const unsaved = useTabs((tabs) => tabs.unsaved)
    .filter((path) => files.some((file) => file.path === path && file.after.state === 'absent'))
    .map(
      (path) =>
        `\`${fromHome(path)}\` has unsaved text in the editor, which stays in its tab and is not part of this change. Save it first to take it along.`,
    )
  const [confirmed, setConfirmed] = useState<string[]>([])
  const { run, isBusy, error } = useAction()
  async function apply(): Promise<void> {
    const entry = await call('changes.apply', { id, confirmed })
    closeDialog()
    onApplied?.()
    if (entry) notify(`Done: ${summary}`, { label: 'Undo', run: () => Promise.resolve(undo(entry)) })
  }
  const applyButton = (
    <button className="button primary" disabled={isBusy || confirmed.length < confirm.length || files.length === 0}>
      Apply
    </button>
  )
  return (
    <Dialog
      title={summary}
      about={`${count(files.length, 'file')}. History keeps what is there now, so this can be undone.`}
      size="large"
      actions={applyButton}
      error={error}
      onClose={closeDialog}
      onSubmit={() => run(apply)}
    >
      {warnings.length + unsaved.length > 0 && (
        <div className="warning notes">
          {[...unsaved, ...warnings].map((text) => (
            <p key={text}>
              <Prose>{text}</Prose>
            </p>
          ))}
        </div>
      )}
      {confirm.map((path) => (
        <label key={path} className="warning check">
          <input
            type="checkbox"
            onChange={({ target }) =>
              setConfirmed(target.checked ? [...confirmed, path] : confirmed.filter((each) => each !== path))
            }
          />
          Allow writing to <PathText>{path}</PathText>, which is outside the project
        </label>
      ))}
      <Effects effects={effects} />
      {files.map((file, index) => (
        <FileChange key={index} file={file} isUnfolded={index < FILES_UNFOLDED} />
      ))}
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

function Effects({ effects }: { effects: readonly Effect[] }): ReactElement {
  const untouched = effects.filter(({ folders }) => folders === 0).map(({ agent }) => agentInfo(agent).name)
  return (
    <ul className="card effects" aria-label="Effect on each agent">
      {effects.map(
        ({ agent, folders, tokens, notes }) =>
          folders > 0 && (
            <li key={agent}>
              <b>{agentInfo(agent).name}</b>
              <span className="faint">
                {tokens && `≈ ${number(tokens.before)} → ${number(tokens.after)} tokens · `}
                {count(folders, 'folder')}
              </span>
              <span>
                {notes.length === 0 && 'gets the new text'}
                {notes.map(({ text, isHarm }) => (
                  <p key={text} data-harm={isHarm}>
                    <Prose>{text}</Prose>
                  </p>
                ))}
              </span>
            </li>
          ),
      )}
      {untouched.length > 0 && <li className="faint rest">No change for {list(untouched)}.</li>}
    </ul>
  )
}
