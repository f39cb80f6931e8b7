import { ipcMain, type BrowserWindow } from 'electron'
import type { AppEvent, Reply } from '../../shared/api'
import { CALL_CHANNEL, EVENT_CHANNEL } from '../../shared/channels'
import type { Services } from '../engine/services'
import { PAGE_URL } from './security'

export function sendEvent(window: BrowserWindow, event: AppEvent): void {
  if (!window.isDestroyed()) window.webContents.send(EVENT_CHANNEL, event)
}

/** Joins the window's page to the services. No other frame may call them. */
export function connect(window: BrowserWindow, starting: Promise<Services>): void {
  ipcMain.handle(CALL_CHANNEL, async ({ senderFrame }, name: unknown, input: unknown, request: unknown) => {
    const isOwnPage =
      !window.isDestroyed() && senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(PAGE_URL)
    const reply: Reply = isOwnPage
      ? await (await starting).call(name, input, request)
      : { ok: false, error: 'Foreword answers only its own page.' }
    return JSON.stringify(reply)
  })
  void starting.then((services) => services.listen((event) => sendEvent(window, event)))
}
