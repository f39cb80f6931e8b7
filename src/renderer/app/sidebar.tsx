import { Columns3 } from 'lucide-react'
import type { ReactElement } from 'react'
import { openFolder, usePreview } from '../preview/store'
import { baseName, fromHome } from './paths'
import { attempt, useApp } from './store'

export function Sidebar(): ReactElement {
  const recent = useApp(({ settings }) => settings.recentFolders)
  const cwd = usePreview((state) => state.cwd)
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">Foreword</div>
      <button className="nav-item" aria-current="page">
        <Columns3 size={15} /> Preview
      </button>
      {recent.length > 0 && <h2>Recent folders</h2>}
      {recent.map((folder) => (
        <button
          key={folder}
          className="nav-item"
          data-open={folder === cwd}
          title={fromHome(folder)}
          onClick={() => attempt(openFolder(folder))}
        >
          <span className="clip">{baseName(folder)}</span>
        </button>
      ))}
    </nav>
  )
}
