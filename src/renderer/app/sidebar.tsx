import { Columns3, Settings, type LucideIcon } from 'lucide-react'
import type { ReactElement } from 'react'
import { openFolder, usePreview } from '../preview/store'
import { baseName, fromHome } from './paths'
import { go, useRoute, type Route } from './route'
import { attempt, useApp } from './store'

export function Sidebar(): ReactElement {
  const recent = useApp(({ settings }) => settings.recentFolders)
  const cwd = usePreview((state) => state.cwd)
  return (
    <nav className="sidebar" aria-label="Main">
      <div className="brand">Foreword</div>
      <ScreenLink to={{ screen: 'preview', cwd }} icon={Columns3} label="Preview" />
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
      <span className="spacer" />
      <ScreenLink to={{ screen: 'settings' }} icon={Settings} label="Settings" />
    </nav>
  )
}

function ScreenLink({ to, icon: Icon, label }: { to: Route; icon: LucideIcon; label: string }): ReactElement {
  const isCurrent = useRoute(({ route }) => route.screen === to.screen)
  return (
    <button className="nav-item" aria-current={isCurrent ? 'page' : undefined} onClick={() => go(to)}>
      <Icon size={15} /> {label}
    </button>
  )
}
