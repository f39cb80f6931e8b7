import { homedir } from 'node:os'
import path from 'node:path'
import { BrowserWindow, dialog, nativeTheme, shell } from 'electron'
import { InputError } from '../../core'
import { BUILD_FOLDER } from '../platform/build-folder'
import { log } from '../platform/log'
import { PAGE_URL } from './security'
import { visibleBounds, type WindowPlace } from './window-place'

const MAX_RELOADS = 5

export function openWindow(place: WindowPlace): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Foreword',
    icon: path.join(BUILD_FOLDER, '..', 'resources', 'window-icon.png'),
    width: 1440,
    height: 860,
    ...visibleBounds(place),
    minWidth: 900,
    minHeight: 600,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16171b' : '#ffffff',
    webPreferences: {
      preload: path.join(BUILD_FOLDER, 'preload', 'index.js'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  if (place.isMaximized) window.maximize()
  // Drafts are kept outside the page, so a new one loses nothing. One that cannot start at all is not tried for ever.
  let reloads = 0
  window.webContents.on('render-process-gone', (_, { reason }) => {
    log(`The page's process has gone: ${reason}.`)
    if (reason !== 'clean-exit' && ++reloads <= MAX_RELOADS) setTimeout(() => window.reload())
  })
  // Electron does not ask, as a browser does. It leaves the window open unless this is overruled.
  window.webContents.on('will-prevent-unload', (event) => mayDiscardWriting(window) && event.preventDefault())
  void window.loadURL(PAGE_URL + (place.route ?? ''))
  return window
}

function mayDiscardWriting(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Discard text that you have not saved?',
    detail: 'Foreword has no draft of some text that you wrote, so it will not be there next time.',
    buttons: ['Discard', 'Keep writing'],
    defaultId: 1,
    cancelId: 1,
  })
  return choice === 0
}

let lastChosen: string | undefined

export async function chooseFolder(window: BrowserWindow, from: string | undefined): Promise<string | null> {
  // With no path, Electron 43 and later open Downloads.
  const defaultPath = from || (lastChosen ? path.dirname(lastChosen) : homedir())
  const { filePaths } = await dialog.showOpenDialog(window, { defaultPath, properties: ['openDirectory'] })
  lastChosen = filePaths[0] ?? lastChosen
  return filePaths[0] ?? null
}

export async function showOutside(file: string, how: 'reveal' | 'edit'): Promise<void> {
  if (how === 'reveal') return shell.showItemInFolder(file)
  const failure = await shell.openPath(file)
  if (failure) throw new InputError(`${file} could not be opened: ${failure}`)
}
