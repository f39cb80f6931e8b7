import { ChevronDown } from 'lucide-react'
import type { ReactElement } from 'react'
import type { Comparison } from '../../../core'
import type { Input } from '../../../shared/api'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { DiffRows } from '../../parts/code/diff-rows'
import { useFileColour } from '../../parts/preview/colours'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { fromHome } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { count } from '../../ui/format'
import { Stale } from '../../ui/stale'
import { useDiff } from './diff-choices'

const choose = useDiff.setState

type Side = Input<'preview.diff'>['left']

interface Props extends Pick<Input<'preview.diff'>, 'standIn'> {
  comparison: Comparison
}

/** Any two agents, or one agent in two folders. */
export function DiffView({ comparison: { cwd, project, previews }, standIn }: Props): ReactElement {
  const { withWrappers, showsAll, ...chosen } = useDiff()
  const [first = '', second = first] = previews.filter(({ hasExactText }) => hasExactText).map(({ agent }) => agent)
  const left = { cwd: chosen.leftCwd ?? cwd, agent: chosen.left ?? first }
  const right = { cwd: chosen.rightCwd ?? cwd, agent: chosen.right ?? second }
  const { value, earlier, error, isPending } = useAnswer('preview.diff', { left, right, withWrappers, standIn })
  const colourOf = useFileColour()
  const diff = value ?? earlier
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
          <EmptyState title="No difference">
            Both sides get the same lines. Choose another agent or folder above.
          </EmptyState>
        ) : (
          <DiffRows
            rows={diff?.rows ?? []}
            label="Differences between the two preambles"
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
        {diff?.gaveUp && <span className="faint">These texts are too unlike to line up, so all of both is shown.</span>}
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
