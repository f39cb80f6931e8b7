import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

export const ROOT = join(import.meta.dirname, '..')
const ELECTRON = join(ROOT, 'node_modules', 'electron')

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

export function isOnPath(command) {
  return spawnSync(command, ['--help'], { stdio: 'ignore' }).error === undefined
}

/** Runs a Node script of the project or of a package, and ends this process if it fails. */
export function runNode(script, args, { env = {}, withDisplay = false } = {}) {
  const command = [process.execPath, join(ROOT, script), ...args]
  if (withDisplay && !hasDisplay)
    command.unshift('xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24')
  const { status } = spawnSync(command[0], command.slice(1), {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  })
  if (status !== 0) process.exit(status ?? 1)
}

/** The folder of Electron's own binary, downloaded if need be; undefined if it cannot be had. */
export function downloadElectron() {
  spawnSync(process.execPath, [join(ELECTRON, 'install.js')], { stdio: 'ignore', timeout: 600_000 })
  return existsSync(join(ELECTRON, 'path.txt')) ? join(ELECTRON, 'dist') : undefined
}

/** Packages the build for this system. Returns its `executable`, or the `obstacle` to running it here. */
export function packageApp() {
  const given = process.env.FOREWORD_ELECTRON_DIST
  if (!given && !hasDisplay && !isOnPath('xvfb-run')) return { obstacle: 'there is no display, and no xvfb-run' }
  const runtime = given || downloadElectron()
  if (!runtime) return { obstacle: 'Electron cannot be downloaded, and FOREWORD_ELECTRON_DIST names no runtime' }

  const version = readFileSync(join(runtime, 'version'), 'utf8').trim().replace(/^v/, '')
  runNode('node_modules/electron-builder/cli.js', [
    '--dir',
    `-c.electronDist=${runtime}`,
    `-c.electronVersion=${version}`,
  ])
  const arch = process.arch === 'x64' ? '' : `-${process.arch}`
  const executables = {
    linux: `linux${arch}-unpacked/foreword`,
    win32: `win${arch}-unpacked/Foreword.exe`,
    darwin: `mac${arch}/Foreword.app/Contents/MacOS/Foreword`,
  }
  return { executable: join(ROOT, 'dist', executables[process.platform]), version }
}
