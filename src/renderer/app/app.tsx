import './app.css'
import type { ReactElement } from 'react'
import { PreviewScreen } from '../preview/preview-screen'
import { openFolder } from '../preview/store'
import { SettingsScreen } from '../settings/settings-screen'
import { ErrorBoundary } from '../ui/error-boundary'
import { DropTarget } from './drop-target'
import { Notices } from './notices'
import { useRoute, type Route } from './route'
import { Sidebar } from './sidebar'

export function App(): ReactElement {
  const route = useRoute((state) => state.route)
  return (
    <div className="app">
      <Sidebar />
      <main>
        <ErrorBoundary key={route.screen}>
          <Screen route={route} />
        </ErrorBoundary>
      </main>
      <Notices />
      <DropTarget label="Drop a folder to preview it" onDrop={([path]) => openFolder(path)} />
    </div>
  )
}

function Screen({ route }: { route: Route }): ReactElement {
  switch (route.screen) {
    case 'preview':
      return <PreviewScreen />
    case 'settings':
      return <SettingsScreen />
  }
}
