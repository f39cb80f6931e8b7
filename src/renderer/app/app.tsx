import { useEffect, type ReactElement } from 'react'
import { ActivityScreen } from '../screens/activity/activity-screen'
import { DashboardScreen } from '../screens/dashboard/dashboard-screen'
import { FindingsScreen } from '../screens/findings/findings-screen'
import { HistoryScreen } from '../screens/history/history-screen'
import { PersonalScreen } from '../screens/personal/personal-screen'
import { PreviewScreen } from '../screens/preview/preview-screen'
import { ProjectScreen } from '../screens/project/project-screen'
import { SearchScreen } from '../screens/search/search-screen'
import { SettingsScreen } from '../screens/settings/settings-screen'
import { SkillsScreen } from '../screens/skills/skills-screen'
import { loadActivity } from '../state/activity'
import { openFolder } from '../state/preview'
import { addProjects } from '../state/projects'
import { useRoute, type Route } from '../state/route'
import { afterPaint } from '../ui/after-paint'
import { Dialogs } from '../ui/dialogs'
import { ErrorBoundary } from '../ui/error-boundary'
import { onDemand } from '../ui/on-demand'
import { CallProgress } from './call-progress'
import { ConnectionBanner } from './connection-banner'
import { DropTarget } from './drop-target'
import { Notices } from './notices'
import { Sidebar } from './sidebar'
import './app.css'

// CodeMirror and the Markdown renderer are larger than the rest of the page.
const SkillScreen = onDemand(() => import('../screens/skills/skill-screen'))
const LibraryScreen = onDemand(() => import('../screens/library/library-screen'))
const FilesScreen = onDemand(() => import('../screens/editor/files-screen'))

/** Fetches a screen's code, where that is not part of the page. */
export async function loadScreen(screen: Route['screen']): Promise<void> {
  if (screen === 'skill') await SkillScreen.load()
  if (screen === 'library') await LibraryScreen.load()
  if (screen === 'files') await FilesScreen.load()
}

export function App(): ReactElement {
  const route = useRoute((state) => state.route)
  useEffect(() => afterPaint(loadActivity), [])
  return (
    <div className="app">
      <button className="button skip-link" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the screen
      </button>
      <Sidebar />
      <main tabIndex={-1}>
        <ConnectionBanner />
        <ErrorBoundary key={route.screen}>
          <Screen route={route} />
        </ErrorBoundary>
      </main>
      <Notices />
      <Dialogs status={<CallProgress />} />
      {route.screen === 'preview' ? (
        <DropTarget label="Drop a folder to preview it" onDrop={([path]) => openFolder(path)} />
      ) : (
        <DropTarget label="Drop folders to add them as projects" onDrop={addProjects} />
      )}
    </div>
  )
}

function Screen({ route }: { route: Route }): ReactElement {
  switch (route.screen) {
    case 'preview':
      return <PreviewScreen />
    case 'dashboard':
      return <DashboardScreen />
    case 'project':
      return <ProjectScreen key={route.path} path={route.path} />
    case 'files':
      return <FilesScreen route={route} />
    case 'skills':
      return <SkillsScreen />
    case 'skill':
      return <SkillScreen key={route.key} skillKey={route.key} />
    case 'findings':
      return <FindingsScreen />
    case 'history':
      return <HistoryScreen />
    case 'personal':
      return <PersonalScreen />
    case 'activity':
      return <ActivityScreen />
    case 'library':
      return <LibraryScreen />
    case 'search':
      return <SearchScreen query={route.query} />
    case 'settings':
      return <SettingsScreen />
  }
}
