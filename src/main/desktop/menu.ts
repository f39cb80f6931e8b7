import { Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron'
import { COMMANDS, keyNames, keysOf, type CommandId, type CommandInfo } from '../../shared/commands'
import { sendEvent } from './ipc'

const isMac = process.platform === 'darwin'
const SEPARATOR: Item = { type: 'separator' }
const roles = (...names: Item['role'][]): Item[] => names.map((role) => ({ role }))

function commandsIn(window: BrowserWindow, menu: CommandInfo['menu']): Item[] {
  return (Object.keys(COMMANDS) as CommandId[])
    .filter((id) => COMMANDS[id].menu === menu)
    .map((id) => {
      const keys = keysOf(id, isMac)
      return {
        id,
        label: COMMANDS[id].label,
        accelerator: keys && keyNames(keys, isMac).join('+'),
        // The page handles the keys, as it must in a browser. The menu only shows them.
        registerAccelerator: false,
        click: () => sendEvent(window, { name: 'app.command', payload: id }),
      }
    })
}

/** Must run before the app is ready, or Electron builds a menu that is at once replaced. */
export function skipDefaultMenu(): void {
  Menu.setApplicationMenu(null)
}

export function installMenus(window: BrowserWindow): void {
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? roles('appMenu') : []),
      { label: '&File', submenu: [...commandsIn(window, 'File'), ...(isMac ? [] : [SEPARATOR, ...roles('quit')])] },
      {
        label: '&Edit',
        submenu: [
          ...roles('undo', 'redo'),
          SEPARATOR,
          ...roles('cut', 'copy', 'paste', 'selectAll'),
          SEPARATOR,
          ...commandsIn(window, 'Edit'),
        ],
      },
      {
        label: '&View',
        submenu: [...roles('resetZoom', 'zoomIn', 'zoomOut'), SEPARATOR, ...roles('togglefullscreen')],
      },
      { label: '&Go', submenu: commandsIn(window, 'Go') },
      ...(isMac ? roles('windowMenu') : []),
      { role: 'help', submenu: commandsIn(window, 'Help') },
    ]),
  )
  window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
    const items = isEditable ? roles('cut', 'copy', 'paste', 'selectAll') : selectionText ? roles('copy') : []
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window })
  })
}
