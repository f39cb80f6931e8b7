import { createRoot } from 'react-dom/client'
import { App, loadScreen } from './app/app'
import { start } from './app/start'
import { readAddress } from './state/address'
import { reportFault } from './state/api'
import { EmptyState } from './ui/empty-state'
import '@fontsource-variable/inter/wght.css'
import '@fontsource-variable/jetbrains-mono/wght.css'
import './ui/theme.css'
import './ui/controls.css'
import './ui/toolbar.css'
import './ui/grid.css'
import './ui/layout.css'
import './ui/overlays.css'

const root = createRoot(document.getElementById('root') as HTMLElement, { onCaughtError: reportFault })

// Loaded while the first answers are on their way, so that the first screen is laid out once and not twice.
const fonts = ['Inter Variable', 'JetBrains Mono Variable'].map((name) => document.fonts.load(`1em "${name}"`))
const screen = loadScreen(readAddress(location.hash).route.screen)

Promise.all([start(), Promise.allSettled(fonts), screen]).then(
  () => root.render(<App />),
  (error: Error) => root.render(<EmptyState title="Foreword could not start">{error.message}</EmptyState>),
)
