// Opens the built product through either door, in a sandbox with a home folder of its own.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { _electron, chromium } from '@playwright/test'

export const CLI = join(import.meta.dirname, '../out/main/cli.js')

export function environmentOf(sandbox) {
  const { DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, SystemRoot } = process.env
  const system = Object.entries({ DISPLAY, XAUTHORITY, WAYLAND_DISPLAY, SystemRoot }).filter(([, value]) => value)
  return {
    ...Object.fromEntries(system),
    USERPROFILE: sandbox.home,
    FOREWORD_DATA_DIR: sandbox.path('data'),
    ...sandbox.env,
  }
}

export async function startServer(sandbox, args = []) {
  const server = spawn(process.execPath, [CLI, 'serve', ...args], {
    env: environmentOf(sandbox),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const [line] = await once(server.stdout, 'data')
  async function close() {
    if (server.kill()) await once(server, 'exit')
  }
  return { address: /http\S+/.exec(line.toString())[0], close }
}

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.FOREWORD_BROWSER })
}

export async function openInBrowser(browser, sandbox, folder) {
  const server = await startServer(sandbox, folder ? [folder] : [])
  const context = await browser.newContext({
    viewport: { width: 1440, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
  })
  const page = await context.newPage()
  await page.goto(server.address)
  return {
    page,
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    close: () => context.close().then(server.close),
  }
}

function forgetRoute(file) {
  if (existsSync(file)) writeFileSync(file, readFileSync(file, 'utf8').replace(/"#\/[^"]*"/, '"#"'))
}

/** Starts on the Dashboard or the folder, as a browser does, unless it `keepsPlace`. */
export async function openOnDesktop(sandbox, folder, executablePath = process.env.FOREWORD_APP, { keepsPlace } = {}) {
  if (!keepsPlace) forgetRoute(sandbox.path('data/window.json'))
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const electron = await _electron.launch({
    executablePath,
    args: [...flags, ...(folder ? [folder] : [])],
    env: environmentOf(sandbox),
  })
  const page = await electron.firstWindow()
  // The app asks in a box of its own before it drops a dialog's text. Playwright would try to answer, and cannot.
  page.on('dialog', () => undefined)
  const discard = ({ dialog }) => void (dialog.showMessageBoxSync = () => 0)
  return {
    electron,
    page,
    clipboard: () => electron.evaluate(({ clipboard }) => clipboard.readText()),
    async close() {
      // The test may have closed it.
      await electron.evaluate(discard).catch(() => undefined)
      await electron.close()
    },
  }
}
