import { followActivity, loadActivity } from '../state/activity'
import { call, on, reportFault } from '../state/api'
import { attempt, dismiss, notify, useApp } from '../state/app'
import { openFolder, usePreview } from '../state/preview'
import { followProjects } from '../state/projects'
import { receiveDrafts } from '../state/reconnect'
import { followAddress, useRoute } from '../state/route'
import { restoreDrafts } from '../state/tabs'
import { GONE, useConnection } from '../state/web-bridge'
import { askBeforeLosingWriting, leaveDialog } from '../ui/dialogs'
import { ignoreSecondClick } from '../ui/double-click'
import { runCommand, runMouseButton, runShortcut } from './commands'

/** Fetches what every screen needs, and starts listening. */
export async function start(): Promise<void> {
  // Libraries that add styles look for the policy's nonce under this name.
  Object.assign(window, { __webpack_nonce__: document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce })

  // Before the first calls, since a notice that they cause can overtake their replies.
  on('app.notice', ({ text }) => notify(text))
  receiveDrafts()
  const projects = followProjects()
  const drafts = restoreDrafts().catch((error: Error) => error)
  const { notices, ...session } = await call('app.start', null)
  useApp.setState(session)
  for (const { text } of notices) notify(text)
  on('settings.changed', (settings) => useApp.setState({ settings }))
  useConnection.subscribe(({ isLost }) => isLost || dismiss(GONE))
  followActivity()
  on('app.open', ({ folder }) => attempt(openFolder(folder)))
  addEventListener('focus', () => attempt(call('app.refresh', null)))
  on('app.command', runCommand)
  addEventListener('keydown', runShortcut)
  addEventListener('mouseup', runMouseButton)
  addEventListener('click', ignoreSecondClick, { capture: true })
  addEventListener('popstate', leaveDialog)
  addEventListener('beforeunload', askBeforeLosingWriting)
  addEventListener('error', ({ error, message }) => reportFault(error ?? message))
  addEventListener('unhandledrejection', ({ reason }) => reportFault(reason))

  usePreview.setState({ cwd: session.settings.recentFolders[0] })
  // `serve` names its folder to every page, also to one that is reloaded somewhere else.
  const opensFolder = session.isDesktop || location.hash === ''
  followAddress()
  // This loads the engine, which the last known dashboard does without. For that screen, `App` asks once it is painted.
  if (useRoute.getState().route.screen !== 'dashboard' || session.folder) loadActivity()
  if (session.folder && opensFolder) await openFolder(session.folder).catch((error: Error) => notify(error.message))
  const [failure] = await Promise.all([drafts, projects])
  if (failure) notify(failure.message)
}
