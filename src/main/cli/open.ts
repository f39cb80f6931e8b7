import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { BUILD_FOLDER } from '../platform/build-folder'
import { placeAt } from './context'
import { printNote } from './output'

const APP_FOLDER = path.dirname(BUILD_FOLDER)
// An Electron that cannot run here fails at once. One that fails later has crashed, and serving would be a surprise.
const START_MILLISECONDS = 5000

/** Not `require('electron')`, which would start a download. */
function electronBinary(): string | undefined {
  const home = path.join(APP_FOLDER, 'node_modules', 'electron')
  const pointer = path.join(home, 'path.txt')
  return existsSync(pointer) ? path.join(home, 'dist', readFileSync(pointer, 'utf8')) : undefined
}

/** Runs the desktop app until it closes, or says why it cannot. */
async function runDesktop(folder: string | undefined): Promise<string | undefined> {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env
  if (process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY) return 'There is no display'
  const binary = electronBinary()
  if (!binary) return 'Electron is not installed'

  // Chromium refuses to run as root with its sandbox on.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const started = Date.now()
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined }
  const child = spawn(binary, [...flags, APP_FOLDER, ...(folder ? [folder] : [])], { env, stdio: 'inherit' })
  const [status] = (await once(child, 'exit').catch(() => [1])) as [number | null]
  if (status !== 0 && Date.now() - started < START_MILLISECONDS) return 'Electron could not start'
  process.exitCode = status ?? 1
  return undefined
}

export async function open(typed: string | undefined): Promise<void> {
  const folder = typed === undefined ? undefined : placeAt(typed).cwd
  const obstacle = await runDesktop(folder)
  if (!obstacle) return
  printNote(`${obstacle}, so the app is served to your browser instead.`)
  const { serve } = await import('./serve')
  await serve(folder)
}
