import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { AppEvent, DesktopBridge } from '../shared/api'
import { CALL_CHANNEL, EVENT_CHANNEL } from '../shared/channels'

const bridge: DesktopBridge = {
  call: (name, input, request) => ipcRenderer.invoke(CALL_CHANNEL, name, input, request),
  listen: (listener) => void ipcRenderer.on(EVENT_CHANNEL, (_, event: AppEvent) => listener(event)),
  // Electron 25 has only `File.path`, and Electron 45 only `webUtils`.
  pathOf: (file) => (file as File & { path?: string }).path ?? webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('foreword', bridge)
