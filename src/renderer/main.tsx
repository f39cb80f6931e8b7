import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './ui/theme.css'
import './ui/controls.css'
import './ui/toolbar.css'
import './ui/grid.css'
import './ui/layout.css'
import './ui/overlays.css'
import { createRoot } from 'react-dom/client'
import { App } from './app/app'
import { start } from './app/start'
import { EmptyState } from './ui/empty-state'

const root = createRoot(document.getElementById('root') as HTMLElement)

start().then(
  () => root.render(<App />),
  (error: Error) => root.render(<EmptyState title="Foreword could not start">{error.message}</EmptyState>),
)
