import path from 'node:path'
import { screen, type BrowserWindow, type Rectangle } from 'electron'
import { z } from 'zod'
import { dataFolder } from '../platform/data-folder'
import { JsonStore } from '../platform/json-store'
import { log } from '../platform/log'

const schema = z.looseObject({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  isMaximized: z.boolean().default(false),
  /** The page's route: its address from `#` on. */
  route: z.string().startsWith('#').optional().catch(undefined),
})
const store = new JsonStore(path.join(dataFolder(), 'window.json'), 1, schema, log)

export type WindowPlace = z.infer<typeof schema>

export function readWindowPlace(): Promise<WindowPlace> {
  return store.read().catch(() => ({ isMaximized: false }))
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
  await store.update(() => place).catch(log)
}
