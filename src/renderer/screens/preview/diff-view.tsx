import { ChevronDown } from 'lucide-react'
import { useMemo, useState, type ReactElement } from 'react'
import type { Comparison, DiffLine, DiffRow } from '../../../core'
import type { Input } from '../../../shared/api'
import { FolderPicker } from '../../parts/pickers/folder-picker'
import { useFileColour } from '../../parts/preview/colours'
import { call } from '../../state/api'
import { useApp } from '../../state/app'
import { fromHome, relativeTo } from '../../state/paths'
import { useAnswer } from '../../state/use-answer'
import { EmptyState } from '../../ui/empty-state'
import { ExactText } from '../../ui/exact-text'
import { count } from '../../ui/format'
import { Stale } from '../../ui/stale'
import { VirtualList } from '../../ui/virtual-list'
import './diff-view.css'

type Side = Input<'preview.diff'>['left']

const CONTEXT_LINES = 3
const MAX_LINE_LENGTH = 4000

/** Replaces long runs of equal lines with their number. */
function folded(rows: readonly DiffRow[]): (DiffRow | number)[] {
  const shown: (DiffRow | number)[] = []
  rows.forEach((row, index) => {
    const last = shown.at(-1)
    if (rows.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ isSame }) => !isSame))
      shown.push(row)
    else if (typeof last === 'number') shown[shown.length - 1] = last + 1
    else shown.push(1)
  })
  return shown
}

interface Props extends Pick<Input<'preview.diff'>, 'standIn'> {
  comparison: Comparison
}

/** Any two agents, or one agent in two folders. */
export function DiffView({ comparison: { cwd, project, previews }, standIn }: Props): ReactElement {
  const [chosen, setChosen] = useState<{ left?: Partial<Side>; right?: Partial<Side> }>({})
  const [withWrappers, setWithWrappers] = useState(false)
  const [showsAll, setShowsAll] = useState(false)
  const [first = '', second = first] = previews.filter(({ hasExactText }) => hasExactText).map(({ agent }) => agent)
  const left = { cwd, agent: first, ...chosen.left }
  const right = { cwd, agent: second, ...chosen.right }
  const { value, earlier, error, isPending } = useAnswer('preview.diff', { left, right, withWrappers, standIn })
  const diff = value ?? earlier
  const rows = useMemo(() => (showsAll ? (diff?.rows ?? []) : folded(diff?.rows ?? [])), [diff, showsAll])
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
            onChange={(change) => setChosen({ ...chosen, [name]: { ...chosen[name], ...change } })}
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
          <VirtualList rows={rows} rowHeight={20} label="Differences between the two preambles" className="mono">
            {(row) =>
              typeof row === 'number' ? (
                <button className="diff-fold" onClick={() => setShowsAll(true)}>
                  {count(row, 'equal line')}
                </button>
              ) : (
                <div className="diff-row">
                  <Half line={row.left} sign={row.isSame ? '' : '−'} project={project} />
                  <Half line={row.right} sign={row.isSame ? '' : '+'} project={project} />
                </div>
              )
            }
          </VirtualList>
        )}
      </Stale>
      <div className="diff-options">
        <label className="check">
          <input type="checkbox" checked={withWrappers} onChange={() => setWithWrappers(!withWrappers)} /> The agents’
          own wrapper lines
        </label>
        <label className="check">
          <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> All equal lines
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

function Half({ line, sign, project }: { line?: DiffLine; sign: string; project: string }): ReactElement {
  const colourOf = useFileColour()
  if (!line) return <div className="row absent" />
  const { text, source } = line
  return (
    <div
      className="row"
      data-sign={sign}
      data-from-file={source !== undefined}
      style={colourOf(source)}
      title={source && relativeTo(project, source)}
    >
      <span className="gutter" data-line={line.line} />
      <span className="sign">{sign}</span>
      <span className={source ? 'exact' : 'exact faint'}>
        <ExactText>{text.slice(0, MAX_LINE_LENGTH)}</ExactText>
        {text.length > MAX_LINE_LENGTH && (
          <i className="faint"> and {count(text.length - MAX_LINE_LENGTH, 'more character')}</i>
        )}
      </span>
    </div>
  )
}
