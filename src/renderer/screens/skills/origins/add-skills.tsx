import { FolderOpen } from 'lucide-react'
import { useState, type ReactElement } from 'react'
import { PERSONAL } from '../../../../shared/projects'
import { FolderPicker } from '../../../parts/pickers/folder-picker'
import { PathField } from '../../../parts/pickers/path-field'
import { call } from '../../../state/api'
import { useApp } from '../../../state/app'
import { Dialog } from '../../../ui/dialog'
import { closeDialog, showDialog } from '../../../ui/dialogs'
import { useAction } from '../../../ui/use-action'
import { Destination } from '../dialogs'
import { OfferDialog } from './offer-dialog'

export function AddSkills(): ReactElement {
  const [source, setSource] = useState('')
  const [to, setTo] = useState(PERSONAL)
  const { run, isBusy, error } = useAction()
  const home = useApp((state) => state.home)
  const isFolder = /^\s*["']?(?:[\\/~.$%]|[a-z]:[\\/])/i.test(source)
  const canLook = source.trim() !== '' && !isBusy
  async function look(signal: AbortSignal): Promise<void> {
    const offer = await call('skills.fetch', { source, to }, { signal })
    showDialog(<OfferDialog title="Add skills" offer={offer} />)
  }
  return (
    <Dialog
      title="Add skills"
      about="From a git URL, `owner/repo`, a link to a folder in a repository, or a folder on this machine. Your own git does the download, and you see each skill before anything is written."
      size="medium"
      actions={
        <button className="button primary" disabled={!canLook}>
          Find skills
        </button>
      }
      error={error}
      onClose={closeDialog}
      onSubmit={() => canLook && run(look)}
    >
      <div className="line-up skill-source">
        <PathField
          label="Source"
          placeholder="owner/repo, https://…, git@… or ~/folder"
          value={source}
          onChange={setSource}
          reading={isFolder && !error ? { base: home, kind: 'folder' } : undefined}
        />
        <FolderPicker onPick={async (typed) => setSource(await call('folders.open', { typed }))}>
          <button type="button" className="button">
            <FolderOpen size={14} /> Choose a folder
          </button>
        </FolderPicker>
      </div>
      <div className="line-up">
        <span className="faint">Install in</span> <Destination value={to} onChange={setTo} />
      </div>
    </Dialog>
  )
}
