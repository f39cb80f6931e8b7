import { ChevronDown } from 'lucide-react'
import { useState, type ReactElement } from 'react'
import type { Proposal, Purpose } from '../../../core'
import { call } from '../../state/api'
import { agentInfo, useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { usePreview } from '../../state/preview'
import { projectOf, useProjects } from '../../state/projects'
import { go, goWith } from '../../state/route'
import { useAnswer } from '../../state/use-answer'
import { Badge } from '../../ui/badge'
import { Choice } from '../../ui/choice'
import { Dialog } from '../../ui/dialog'
import { closeDialog } from '../../ui/dialogs'
import { plain } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { Prose } from '../../ui/prose'
import { Select } from '../../ui/select'
import { staleProps } from '../../ui/stale'
import { useWhenAnswered } from '../../ui/use-when-answered'
import { AgentTicks } from '../agents/agent-ticks'
import { FolderPicker } from '../pickers/folder-picker'

const PURPOSES: Record<Purpose, string> = {
  personal: 'Personal',
  project: 'Project',
  package: 'Package',
  local: 'Local override',
  rule: 'Scoped rule',
  skill: 'Skill',
  'sub-agent': 'Sub-agent',
  'output-style': 'Style',
}
const MAX_PROPOSALS = 4
/** Picked in place of a path. */
const LIBRARY = 'library'
const BUILT_IN = 'built-in'

/** Asks who and where a file is for, proposes its name, and opens it unsaved with its template. */
export function NewFile(start: { purpose?: Purpose; folder?: string }): ReactElement {
  const [purpose, setPurpose] = useState(start.purpose ?? 'project')
  const [agents, setAgents] = useState(useApp.getState().settings.agents)
  const [folder, setFolder] = useState(
    start.folder ?? usePreview.getState().cwd ?? useProjects.getState().projects[0]?.path,
  )
  const [isPersonal, setIsPersonal] = useState(false)
  const [name, setName] = useState('')
  const [picked, setPicked] = useState<string>()
  const [template, setTemplate] = useState(BUILT_IN)
  const own = useAnswer('templates.list', null, 'templates.changed').value?.filter(({ isOwn }) => isOwn) ?? []

  const isNamed = ['rule', 'skill', 'sub-agent', 'output-style'].includes(purpose)
  const needsFolder = purpose !== 'personal' && !(isNamed && isPersonal)
  const isComplete = agents.length > 0 && (!needsFolder || folder !== undefined) && (!isNamed || name !== '')
  const wish = { purpose, agents, folder: needsFolder ? folder : undefined, name: isNamed ? name : undefined }
  const { value, earlier, error, isPending } = useAnswer('templates.propose', isComplete ? wish : undefined)
  const proposals = value ?? earlier
  // Where no one file reaches them all, the library's personal rules do.
  const offersLibrary = purpose === 'personal' && agents.length > 1 && !!proposals?.[0]?.others.length
  const hasLibrary = useApp(({ settings }) => Boolean(settings.library))
  const file = proposals?.find(({ path }) => path === picked)
  const usesLibrary = offersLibrary && !file
  const chosen = usesLibrary ? undefined : (file ?? proposals?.[0])

  const open = useWhenAnswered(JSON.stringify(wish), isPending, () => {
    if (!chosen && !usesLibrary) return
    closeDialog()
    if (!chosen) return goWith({ screen: 'library' }, { view: 'personal' })
    const id = template === BUILT_IN ? purpose : template
    go({ screen: 'files', path: chosen.path, template: chosen.exists ? undefined : id })
  })
  const openButton = (
    <button className="button primary" disabled={!chosen && !usesLibrary && !isPending}>
      {usesLibrary ? 'Go to personal rules' : chosen?.exists ? 'Open it' : 'Start writing'}
    </button>
  )
  return (
    <Dialog
      title="New file"
      about="Nothing is written until you save."
      size="medium"
      actions={openButton}
      error={error}
      onClose={closeDialog}
      onSubmit={open}
    >
      <div>
        <Choice label="Kind of file" options={PURPOSES} value={purpose} onChange={setPurpose} />
      </div>
      {purpose !== 'personal' && (
        <div className="line-up">
          {isNamed && (
            <label className="field">
              Name <input value={name} placeholder="review" onChange={({ target }) => setName(target.value)} />
            </label>
          )}
          {isNamed && (
            <label className="check">
              <input type="checkbox" checked={isPersonal} onChange={() => setIsPersonal(!isPersonal)} /> For every
              project
            </label>
          )}
          {needsFolder && (
            <FolderPicker
              cwd={folder}
              project={folder && projectOf(folder)?.path}
              onPick={async (typed) => setFolder(await call('folders.open', { typed, base: folder }))}
            >
              <button type="button" className="button shrinks">
                <span className="spoken">Folder that it is for:</span>
                {folder ? <PathText>{fromHome(folder)}</PathText> : 'Choose a folder'} <ChevronDown size={14} />
              </button>
            </FolderPicker>
          )}
        </div>
      )}
      <AgentTicks label="For" value={agents} onChange={setAgents} />

      <div className="line-up">
        <span className="faint">Start from</span>
        <Select
          label="Start from"
          options={[
            [BUILT_IN, 'The built-in template'],
            ...own.map(({ id, title }) => [id, title] as const),
            ['', 'An empty file'],
          ]}
          value={template}
          isDisabled={usesLibrary || chosen?.exists}
          onChange={setTemplate}
        />
      </div>

      {isPending && !proposals && <p className="faint">Trying names and places…</p>}
      {proposals && (
        <div className="card" role="radiogroup" aria-label="Name and place" {...staleProps(isPending)}>
          {offersLibrary && (
            <label className="option">
              <input type="radio" name="proposal" checked={usesLibrary} onChange={() => setPicked(LIBRARY)} />
              <b>One text for all your agents</b>
              <span className="faint">
                No single file reaches all of these. Write your rules once, in the library, and Foreword puts them where
                each agent looks.
                {!hasLibrary && ' You will first be asked for a folder to keep them in. An empty one will do.'}
              </span>
            </label>
          )}
          {proposals.slice(0, MAX_PROPOSALS).map((proposal) => (
            <Option
              key={proposal.path}
              proposal={proposal}
              isChosen={proposal === chosen}
              onChoose={() => setPicked(proposal.path)}
            />
          ))}
          {proposals.length === 0 && <p className="faint">None of these agents has a file of that kind.</p>}
        </div>
      )}
    </Dialog>
  )
}

function Option({
  proposal,
  isChosen,
  onChoose,
}: {
  proposal: Proposal
  isChosen: boolean
  onChoose: () => void
}): ReactElement {
  const { path, exists, readers, others, sideEffects } = proposal
  return (
    <label className="option">
      <input type="radio" name="proposal" checked={isChosen} onChange={onChoose} />
      <span className="line-up">
        <PathText>{fromHome(path)}</PathText> {exists && <Badge tone="info">there already</Badge>}
      </span>
      <span className="line-up wraps">
        {readers.map((id) => (
          <Badge key={id} tone="good">
            {agentInfo(id).name}
          </Badge>
        ))}
        {isChosen &&
          others.map(({ agent, reason }) => (
            <Badge key={agent} tone="quiet" title={plain(reason)}>
              not {agentInfo(agent).name}
            </Badge>
          ))}
      </span>
      {sideEffects.map((text) => (
        <span key={text} className="faint">
          <Prose>{text}</Prose>
        </span>
      ))}
    </label>
  )
}
