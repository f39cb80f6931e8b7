import { useState, type ReactElement } from 'react'
import type { Remnant } from '../../../shared/history'
import { call } from '../../state/api'
import { notify } from '../../state/app'
import { LIBRARY_DRAFT } from '../../state/draft-store'
import { baseName, fromHome } from '../../state/paths'
import { go, openFile } from '../../state/route'
import { drafts } from '../../state/tabs'
import { Ask } from '../../ui/ask'
import { Dialog } from '../../ui/dialog'
import { closeDialog, showDialog } from '../../ui/dialogs'
import { Prose } from '../../ui/prose'
import { useAction } from '../../ui/use-action'
import './history.css'

/** The engine cannot see the drafts that wait in this page, so they are stored first, or else shown to it. */
async function forgetHistory(path: string): Promise<Remnant[]> {
  await drafts.flush()
  const waiting = drafts
    .withWaiting()
    .map((draft) => ({ path: draft.path, text: draft.text, baseText: draft.base.text }))
  return call('history.forget', { path, waiting })
}

export function askToForget(path: string): void {
  const name = `\`${baseName(path)}\``
  async function forget(): Promise<unknown> {
    const remnants = await forgetHistory(path)
    if (remnants.length === 0)
      return notify(`The history of ${name} is deleted. It begins again with what the file holds now.`)
    showDialog(<Remnants name={name} initial={remnants} />)
    return 'handed-on'
  }
  const about =
    'Every stored version is deleted for good. If a secret was pasted, take it out and save first: the file as it is now is recorded again.'
  showDialog(
    <Ask title={`Forget the history of ${name}?`} about={about} action="Forget it" isDangerous onAnswer={forget} />,
  )
}

interface Row {
  place: string
  advice: string
  action: string
  /** Returns what that leaves in turn. */
  remove?: () => Promise<Remnant[] | void>
  open?: () => void
}

function rowOf(remnant: Remnant): Row {
  if (remnant.kind === 'template') {
    const remove = (): Promise<void> => call('templates.remove', { id: remnant.id })
    return {
      place: `Your template “${remnant.title}”`,
      advice: 'It goes into each file that you insert it in.',
      action: 'Delete the template',
      remove,
    }
  }
  const { path } = remnant
  const name = `\`${fromHome(path)}\``
  switch (remnant.kind) {
    case 'file':
      return {
        place: `Line ${remnant.line} of ${name}`,
        advice: 'Take the credential out, save, and forget again.',
        action: 'Go there',
        open: () => openFile(path, remnant.line),
      }
    case 'draft':
      if (path.startsWith(LIBRARY_DRAFT))
        return {
          place: 'An unfinished merge or new section',
          advice: 'Take it out there, or throw that text away.',
          action: 'Open the Library',
          open: () => go({ screen: 'library' }),
        }
      return {
        place: `Unsaved text of ${name}`,
        advice: 'Take it out there, or throw that text away.',
        action: 'Open it',
        open: () => openFile(path),
      }
    case 'waiting-draft':
      return {
        place: `Unsaved text of ${name} that could not be kept on the disk`,
        advice:
          'This page holds it, with the version that it began from. Take out what should be forgotten and save, or discard the text.',
        action: 'Open it',
        open: () => openFile(path),
      }
    case 'history':
      return {
        place: `The history of ${name}`,
        advice: 'Forgetting deletes all of that file’s versions too.',
        action: 'Forget that too',
        remove: () => forgetHistory(path),
      }
  }
}

/** Nothing here is deleted unasked, since it is the user's own text. */
function Remnants({ name, initial }: { name: string; initial: Remnant[] }): ReactElement {
  const [remnants, setRemnants] = useState(initial)
  const { run, isBusy, error } = useAction()
  async function dealWith(remnant: Remnant, { open, remove }: Row): Promise<void> {
    if (open) {
      closeDialog()
      return open()
    }
    const all = [...remnants.filter((other) => other !== remnant), ...((await remove?.()) ?? [])]
    const left = [...new Map(all.map((each) => [JSON.stringify(each), each])).values()]
    setRemnants(left)
    if (left.length > 0) return
    closeDialog()
    notify(`Foreword finds no other copy of what ${name} held.`)
  }
  return (
    <Dialog
      title="Some copies remain"
      about={`The history of ${name} is deleted. These places still have a credential or a whole version from it.`}
      size="medium"
      error={error}
      onClose={closeDialog}
    >
      <ul className="remnants" aria-label="Where copies remain">
        {remnants.map((remnant) => {
          const row = rowOf(remnant)
          return (
            <li key={JSON.stringify(remnant)}>
              <div>
                <p>
                  <Prose>{row.place}</Prose>
                </p>
                <small className="faint">{row.advice}</small>
              </div>
              <button
                type="button"
                className={row.remove ? 'button dangerous' : 'button'}
                disabled={isBusy}
                onClick={() => run(() => dealWith(remnant, row))}
              >
                {row.action}
              </button>
            </li>
          )
        })}
      </ul>
    </Dialog>
  )
}
