import path from 'node:path'
import { app } from 'electron'
import { connect, sendEvent } from './desktop/ipc'
import { installMenus } from './desktop/menu'
import { lockDownPages, servePage } from './desktop/security'
import { chooseFolder, openWindow, showOutside } from './desktop/window'
import { readWindowPlace, storeWindowPlace } from './desktop/window-place'
import { startServices } from './engine/services'
import { dataFolder, makePrivateFolder } from './platform/data-folder'
import { log } from './platform/log'

/** The first argument that is not a flag. Run from a checkout, Electron takes the app's own folder before it. */
function folderArgument(): string | undefined {
  const typed = process.argv.slice(1).filter((argument) => !argument.startsWith('-'))[process.defaultApp ? 1 : 0]
  return typed && path.resolve(typed)
}

async function start(folder: string | undefined): Promise<void> {
  process.on('uncaughtException', log).on('unhandledRejection', log)
  lockDownPages()
  // The worker starts up while Chromium does.
  const services = startServices({ folder, chooseFolder: (from) => chooseFolder(window, from), showOutside })
  const [place] = await Promise.all([readWindowPlace(), app.whenReady()])
  servePage()
  const window = openWindow(place)
  installMenus(window)
  connect(window, services)

  app.on('second-instance', (_event, _argv, _cwd, data) => {
    const { folder: asked } = data as { folder?: string }
    if (asked) sendEvent(window, { name: 'app.open', payload: { folder: asked } })
    if (window.isMinimized()) window.restore()
    window.focus()
  })

  // However the app is closed, the last draft and the window's place are written first.
  let stored = Promise.resolve()
  window.on('close', () => void (stored = storeWindowPlace(window)))
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void Promise.allSettled([stored, services.stop()]).then(() => app.exit())
  })
}

const folder = folderArgument()
const chromiumData = path.join(dataFolder(), 'window')
if (makePrivateFolder(chromiumData)) app.setPath('userData', chromiumData)
if (app.requestSingleInstanceLock({ folder })) void start(folder)
else app.quit()
