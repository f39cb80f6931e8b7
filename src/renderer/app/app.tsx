import './app.css'
import type { ReactElement } from 'react'
import { PreviewScreen } from '../preview/preview-screen'
import { openFolder } from '../preview/store'
import { ErrorBoundary } from '../ui/error-boundary'
import { DropTarget } from './drop-target'
import { Notices } from './notices'
import { Sidebar } from './sidebar'

export function App(): ReactElement {
  return (
    <div className="app">
      <Sidebar />
      <main>
        <ErrorBoundary>
          <PreviewScreen />
        </ErrorBoundary>
      </main>
      <Notices />
      <DropTarget label="Drop a folder to preview it" onDrop={([path]) => openFolder(path)} />
    </div>
  )
}
