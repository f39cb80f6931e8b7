import { ChevronDown, X } from 'lucide-react'
import { memo, useState, type ReactElement } from 'react'
import { describeEvidence } from '../../parts/agents/evidence'
import { PathSearch } from '../../parts/pickers/path-search'
import { toggleAgent, useApp } from '../../state/app'
import { relativeTo } from '../../state/paths'
import { usePreview, VIEWS } from '../../state/preview'
import { Choice } from '../../ui/choice'
import { Popup } from '../../ui/popup'
import { ScreenHeader } from '../../ui/screen-header'
import { Breadcrumb } from './breadcrumb'

export function Toolbar({ project, isBusy }: { project?: string; isBusy: boolean }): ReactElement {
  const cwd = usePreview((state) => state.cwd)
  return (
    <ScreenHeader isBusy={isBusy}>
      <h1>Preview</h1>
      {cwd && <Breadcrumb cwd={cwd} project={project} />}
      {cwd && <ReadPicker cwd={cwd} />}
      <span className="spacer" />
      {cwd && <ViewChoice />}
      <AgentMenu />
    </ScreenHeader>
  )
}

const ViewChoice = memo(function ViewChoice(): ReactElement {
  const view = usePreview((state) => state.view)
  return <Choice label="View" options={VIEWS} value={view} onChange={(next) => usePreview.setState({ view: next })} />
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
