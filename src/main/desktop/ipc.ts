import { ipcMain, type BrowserWindow } from 'electron'
import type { AppEvent, Reply } from '../../shared/api'
import { CALL_CHANNEL, EVENT_CHANNEL } from '../../shared/channels'
import type { LazyServices } from './lazy-services'
import { PAGE_URL } from './security'

export function sendEvent(window: BrowserWindow, event: AppEvent): void {
  if (!window.isDestroyed()) window.webContents.send(EVENT_CHANNEL, event)
}

/** Joins the window's page to the services. No other frame may call them. */
export function connect(window: BrowserWindow, services: LazyServices): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name: unknown, input: unknown, request: unknown) => {
    const isOwnPage =
      !window.isDestroyed() && senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(PAGE_URL)
    if (isOwnPage) return services.call(name, input, request)
    return JSON.stringify({ ok: false, error: 'Foreword answers only its own page.' } satisfies Reply)
  })
}
