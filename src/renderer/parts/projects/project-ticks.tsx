import type { ReactElement } from 'react'
import { baseName, fromHome } from '../../state/paths'
import { count } from '../../ui/format'
import { PathText } from '../../ui/path-text'
import { VirtualList } from '../../ui/virtual-list'
import './projects.css'

interface Props {
  label: string
  folders: readonly string[]
  ticked: readonly string[]
  onChange: (ticked: readonly string[]) => void
  /** How often agents were started in each. */
  runs?: ReadonlyMap<string, number>
}

export function ProjectTicks({ label, folders, ticked, onChange, runs }: Props): ReactElement {
  const toggle = (path: string): void =>
    onChange(ticked.includes(path) ? ticked.filter((other) => other !== path) : [...ticked, path])
  return (
    <div className="found-projects">
      <VirtualList rows={folders} rowHeight={30} label={label}>
        {(path) => (
          <label className="check">
            <input type="checkbox" checked={ticked.includes(path)} onChange={() => toggle(path)} />
            <b className="clip">{baseName(path)}</b>
            <PathText isFaint>{fromHome(path)}</PathText>
            <span className="spacer" />
            {runs?.has(path) && <small className="faint">{count(runs.get(path) ?? 0, 'run')}</small>}
          </label>
        )}
      </VirtualList>
    </div>
  )
}
