import { ChevronDown } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Comparison } from '../../../core'
import type { Input } from '../../../shared/api'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { DiffRows } from '../../parts/code/diff-rows'
import { useFileColour } from '../../parts/preview/colours'
import { call } from '../../state/api'
import { agentInfo, useApp } from '../../state/app'
import { fromHome, relativeTo } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count, list } from '../../ui/format'
import { Stale } from '../../ui/stale'
import { useDiff } from './diff-choices'

const choose = useDiff.setState

type Side = Input<'preview.diff'>['left']

interface Props extends Pick<Input<'preview.diff'>, 'standIn'> {
  comparison: Comparison
  /** The file that both sides go on to read. */
  read?: string
}

/** Any two agents, or one agent in two folders. */
export function DiffView(props: Props): ReactElement {
  const { previews } = props.comparison
  const { left, right } = useDiff()
  const comparable = useApp(({ agents }) => agents).flatMap(({ id, hasExactText }) => (hasExactText ? id : []))
  const [first, second] = previews.map(({ agent }) => agent).filter((agent) => comparable.includes(agent))
  const [onLeft, onRight] = [left, right].map((agent) => comparable.find((each) => each === agent))
  const leftAgent = onLeft ?? first ?? onRight
  if (leftAgent) return <Sides {...props} agents={[leftAgent, onRight ?? second ?? first ?? leftAgent]} />
  const button = (
    <button className="button" onClick={() => choose({ left: comparable[0], right: comparable[1] })}>
      Compare other agents
    </button>
  )
  return (
    <EmptyState title="No exact text to compare" actions={button}>
      {`For ${list(previews.map(({ agent }) => agentInfo(agent).name))}, Foreword knows which files apply, but not how they are put together. Matrix shows those files.`}
    </EmptyState>
  )
}

function Sides({
  comparison: { cwd, project },
  read,
  standIn,
  agents,
}: Props & { agents: [left: string, right: string] }): ReactElement {
  const { withWrappers, showsAll, leftCwd = cwd, rightCwd = cwd } = useDiff()
  const left = { cwd: leftCwd, read, agent: agents[0] }
  const right = { cwd: rightCwd, read, agent: agents[1] }
  const isOneSide = left.agent === right.agent && left.cwd === right.cwd
  const moment = read ? `by the time they have read \`${relativeTo(project, read)}\`` : 'at the start'
  const { value, earlier, error, isPending } = useAnswer('preview.diff', { left, right, withWrappers, standIn })
  const colourOf = useFileColour()
  // An earlier “No difference” would read as the verdict on the new sides.
  const diff = value ?? (earlier?.rows.some((row) => !row.isSame) ? earlier : undefined)
  const only = (side: 'left' | 'right'): number => diff?.rows.filter((row) => !row.isSame && row[side]).length ?? 0
  const isSame = diff?.rows.every((row) => row.isSame)

  return (
    <>
      <div className="diff-sides">
        {(['left', 'right'] as const).map((name) => (
          <SidePicker
            key={name}
            name={name}
            side={{ left, right }[name]}
            project={project}
            onChange={(change) => choose(change.cwd ? { [`${name}Cwd`]: change.cwd } : { [name]: change.agent })}
          >
            {diff && !isSame ? `${count(only(name), 'line')} only here` : ''}
          </SidePicker>
        ))}
      </div>
      <Stale when={isPending}>
        {error ? (
          <EmptyState title="These cannot be compared" isError>
            {error}
          </EmptyState>
        ) : isSame && !showsAll ? (
          <EmptyState title={isOneSide ? 'Choose a second agent or folder' : 'No difference'}>
            {isOneSide
              ? `Both sides are ${agentInfo(left.agent).name} in the same folder. Change one of them above.`
              : `Both sides get the same lines of guidance ${moment}. Choose another agent or folder above.`}
          </EmptyState>
        ) : (
          <DiffRows
            rows={diff?.rows ?? []}
            label="Differences between the two sides"
            project={project}
            colourOf={colourOf}
            showsAll={showsAll}
            onShowAll={() => choose({ showsAll: true })}
          />
        )}
      </Stale>
      <div className="diff-options">
        <label className="check">
          <input type="checkbox" checked={withWrappers} onChange={() => choose({ withWrappers: !withWrappers })} /> The
          agents’ own wrapper lines
        </label>
        <label className="check">
          <input type="checkbox" checked={showsAll} onChange={() => choose({ showsAll: !showsAll })} /> All equal lines
        </label>
        {read && <span className="faint clip">With what is attached on read</span>}
        {diff?.gaveUp && (
          <span className="faint">
            These texts are too different to compare line by line, so both are shown in full.
          </span>
        )}
      </div>
    </>
  )
}

interface SidePickerProps {
  name: string
  side: Side
  project: string
  onChange: (change: Partial<Side>) => void
  children: string
}

function SidePicker({ name, side, project, onChange, children }: SidePickerProps): ReactElement {
  const agents = useApp((state) => state.agents).filter(({ hasExactText }) => hasExactText)
  const pick = async (typed: string): Promise<void> =>
    onChange({ cwd: await call('folders.open', { typed, base: side.cwd }) })
  return (
    <div>
      <select
        className="select"
        aria-label={`Agent on the ${name}`}
        value={side.agent}
        onChange={({ target }) => onChange({ agent: target.value })}
      >
        {agents.map((agent) => (
          <option key={agent.id} value={agent.id}>
            {agent.name}
          </option>
        ))}
      </select>
      <span className="faint">in</span>
      <FolderPicker cwd={side.cwd} project={project} onPick={pick}>
        <button className="button shrinks">
          <span className="spoken">Folder on the {name}:</span>
          <span className="clip start mono">
            <bdi>{fromHome(side.cwd)}</bdi>
          </span>
          <ChevronDown size={14} />
        </button>
      </FolderPicker>
      <span className="spacer" />
      <span className="faint">{children}</span>
    </div>
  )
}
