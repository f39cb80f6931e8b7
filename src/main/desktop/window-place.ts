import { screen, type BrowserWindow, type Rectangle } from 'electron'
import { readStored } from './read-stored'

const FILE = 'window.json'

export interface WindowPlace {
  bounds?: Rectangle
  isMaximized: boolean
  /** The page's route: its address from `#` on. */
  route?: string
}

export async function readWindowPlace(): Promise<WindowPlace> {
  const { bounds, isMaximized, route } = await readStored(FILE)
  const { x, y, width, height } = (bounds ?? {}) as Rectangle
  return {
    bounds: [x, y, width, height].every(Number.isSafeInteger) ? { x, y, width, height } : undefined,
    isMaximized: isMaximized === true,
    route: typeof route === 'string' && route.startsWith('#') ? route : undefined,
  }
}

/** Only the size, if the place is on a display that has gone. */
export function visibleBounds({ bounds }: WindowPlace): Partial<Rectangle> {
  if (!bounds) return {}
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea
  const isVisible =
    bounds.x + 100 < x + width && bounds.x + bounds.width - 100 > x && bounds.y >= y - 10 && bounds.y + 100 < y + height
  return isVisible ? bounds : { width: Math.min(bounds.width, width), height: Math.min(bounds.height, height) }
}

export async function storeWindowPlace(window: BrowserWindow): Promise<void> {
  const route = /#.*/.exec(window.webContents.getURL())?.[0]
  const place = { bounds: window.getNormalBounds(), isMaximized: window.isMaximized(), route }
  const { writeStored } = await import('./write-stored')
  await writeStored(FILE, place)
}
