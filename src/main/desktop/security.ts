import { app, protocol, session } from 'electron'
import { pageResponse } from '../platform/page'

const SCHEME = 'app'
export const PAGE_URL = `${SCHEME}://foreword/`

/** Must run before the app is ready. */
export function lockDownPages(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.on('will-navigate', (event) => event.preventDefault())
    contents.on('will-attach-webview', (event) => event.preventDefault())
  })
}

/** Serves the app's own page, and lets nothing else load. */
export function servePage(): void {
  const { defaultSession } = session
  protocol.handle(SCHEME, ({ url }) => pageResponse(new URL(url).pathname))
  defaultSession.webRequest.onBeforeRequest(({ url }, decide) =>
    decide({ cancel: !url.startsWith(PAGE_URL) && !url.startsWith('devtools:') }),
  )
  defaultSession.setPermissionRequestHandler((_, permission, decide) =>
    decide(permission === 'clipboard-sanitized-write'),
  )
  defaultSession.setPermissionCheckHandler((_, permission) => permission === 'clipboard-sanitized-write')
  defaultSession.on('will-download', (event) => event.preventDefault())
  // The spell checker would download dictionaries.
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setSpellCheckerLanguages([])
}
