import path from 'node:path'
import { app } from 'electron'
import { readFirstScreen } from './desktop/first-screen'
import { connect, sendEvent } from './desktop/ipc'
import { LazyServices } from './desktop/lazy-services'
import { installMenus, skipDefaultMenu } from './desktop/menu'
import { lockDownPages, servePage } from './desktop/security'
import { chooseFolder, openWindow, showOutside } from './desktop/window'
import { readWindowPlace, storeWindowPlace } from './desktop/window-place'
import type { Door, Services } from './engine/services'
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
  skipDefaultMenu()
  const door: Door = { folder, chooseFolder: (from) => chooseFolder(window, from), showOutside }
  // A drop on the Dock's icon that starts the app is told before the app is ready. The page asks for it as it starts.
  app.on('open-file', (event, dropped) => {
    event.preventDefault()
    door.folder = dropped
  })
  const [place, firstScreen] = await Promise.all([readWindowPlace(), readFirstScreen(), app.whenReady()])
  servePage()
  const window = openWindow(door.folder ? { ...place, route: undefined } : place)
  async function loadServices(): Promise<Services> {
    const started = (await import('./engine/services')).startServices(door)
    started.listen((event) => sendEvent(window, event))
    return started
  }
  // Any other screen needs the services, whose code is then loaded while the page's process starts.
  const opensDashboard = !door.folder && /^#(\/dashboard|$)/.test(place.route ?? '#')
  const services = new LazyServices(door, loadServices, opensDashboard ? firstScreen : undefined)
  installMenus(window)
  connect(window, services)

  function bringUp(asked: string | undefined): void {
    if (window.isDestroyed()) return
    // A page that is still loading would miss the event.
    door.folder = asked ?? door.folder
    const tell = (): void => void (asked && sendEvent(window, { name: 'app.open', payload: { folder: asked } }))
    // Nor may the page that is on its way out take the folder with it.
    if (window.webContents.isLoading()) window.webContents.once('did-stop-loading', tell)
    else tell()
    if (window.isMinimized()) window.restore()
    window.focus()
  }
  app.on('second-instance', (_event, _argv, _cwd, data) => bringUp((data as { folder?: string }).folder))
  app.on('open-file', (_event, dropped) => bringUp(dropped))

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
