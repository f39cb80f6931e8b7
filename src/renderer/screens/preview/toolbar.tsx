import { ChevronDown, X } from 'lucide-react'
import { Fragment, memo, useState, type ReactElement } from 'react'
import { describeEvidence } from '../../parts/agents/evidence'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { PathSearch } from '../../parts/pickers/path-search'
import { toggleAgent, useApp } from '../../state/app'
import { baseName, foldersDownTo, fromHome, isWithin, relativeTo } from '../../state/paths'
import { openFolder, usePreview, VIEWS, visitFolder } from '../../state/preview'
import { Choice } from '../../ui/choice'
import { Popup } from '../../ui/popup'

export function Toolbar({ project, isBusy }: { project?: string; isBusy: boolean }): ReactElement {
  const cwd = usePreview((state) => state.cwd)
  return (
    <header className="toolbar" data-busy={isBusy}>
      <h1>Preview</h1>
      {cwd && <Breadcrumb cwd={cwd} project={project} />}
      {cwd && <ReadPicker cwd={cwd} />}
      <span className="spacer" />
      {cwd && <ViewChoice />}
      <AgentMenu />
    </header>
  )
}

const ViewChoice = memo(function ViewChoice(): ReactElement {
  const view = usePreview((state) => state.view)
  return <Choice label="View" options={VIEWS} value={view} onChange={(next) => usePreview.setState({ view: next })} />
})

const Breadcrumb = memo(function Breadcrumb({ cwd, project }: { cwd: string; project?: string }): ReactElement {
  const separator = useApp((state) => state.separator)
  const top = project && isWithin(project, cwd) ? project : cwd
  const parents = foldersDownTo(cwd).filter((folder) => folder !== cwd && isWithin(top, folder))
  const nameOf = (folder: string): string => (folder === top ? fromHome(folder) : baseName(folder))
  return (
    <nav className="breadcrumb mono" aria-label="Working folder" title={cwd}>
      {parents.map((folder) => (
        <Fragment key={folder}>
          <button className="clip" onClick={() => visitFolder(folder)}>
            {nameOf(folder)}
          </button>
          <span className="faint">{separator}</span>
        </Fragment>
      ))}
      <FolderPicker cwd={cwd} project={project} onPick={openFolder}>
        <button className="current" aria-label={`Change folder: ${nameOf(cwd)}`}>
          <span className="clip start">
            <bdi>{nameOf(cwd)}</bdi>
          </span>
          <ChevronDown size={14} />
        </button>
      </FolderPicker>
    </nav>
  )
})

const ReadPicker = memo(function ReadPicker({ cwd }: { cwd: string }): ReactElement {
  const read = usePreview((state) => state.read)
  const [isOpen, setIsOpen] = useState(false)
  function setRead(file: string | undefined): void {
    usePreview.setState({ read: file, revealed: undefined })
    setIsOpen(false)
  }
  const trigger = (
    <button className="button shrinks">
      <span className="spoken">File that the agent then reads:</span>
      <span className={read ? 'clip start mono' : 'faint'}>
        <bdi>{read ? relativeTo(cwd, read) : 'a file…'}</bdi>
      </span>
    </button>
  )
  return (
    <>
      <span className="faint">then reads</span>
      <Popup trigger={trigger} label="Choose a file" open={isOpen} onOpenChange={setIsOpen}>
        <PathSearch
          label="File"
          placeholder="Type a path from the working folder"
          kind="file"
          base={cwd}
          onPick={setRead}
        />
      </Popup>
      {read && (
        <button className="button plain" aria-label="Read no file" onClick={() => setRead(undefined)}>
          <X size={14} />
        </button>
      )}
    </>
  )
})

const AgentMenu = memo(function AgentMenu(): ReactElement {
  const agents = useApp((state) => state.agents)
  const settings = useApp((state) => state.settings)
  const trigger = (
    <button className="button">
      Agents {settings.agents.length}
      <ChevronDown size={14} />
    </button>
  )
  return (
    <Popup trigger={trigger} label="Agents to show" align="end" className="agent-menu">
      {agents.map(({ id, name, facts }) => (
        <label key={id} className="check">
          <input type="checkbox" checked={settings.agents.includes(id)} onChange={() => toggleAgent(id)} />
          {name}
          <small className="faint">{describeEvidence(facts)}</small>
        </label>
      ))}
    </Popup>
  )
})
