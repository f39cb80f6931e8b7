import type { ReactElement } from 'react'
import { baseName, fromHome } from '../../state/paths'
import { PathText } from '../../ui/path-text'
import { VirtualList } from '../../ui/virtual-list'
import './projects.css'

interface Props {
  label: string
  folders: readonly string[]
  ticked: readonly string[]
  onChange: (ticked: readonly string[]) => void
}

export function ProjectTicks({ label, folders, ticked, onChange }: Props): ReactElement {
  const toggle = (path: string): void =>
    onChange(ticked.includes(path) ? ticked.filter((other) => other !== path) : [...ticked, path])
  return (
    <div className="found-projects">
      <VirtualList rows={folders} rowHeight={30} label={label}>
        {(path) => (
          <label className="check">
            <input type="checkbox" checked={ticked.includes(path)} onChange={() => toggle(path)} />
            <b>{baseName(path)}</b>
            <PathText isFaint>{fromHome(path)}</PathText>
          </label>
        )}
      </VirtualList>
    </div>
  )
}
