import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'
import { ROOT } from './electron.mjs'

function installedBrowser() {
  const { PATH = '', PROGRAMFILES = '', LOCALAPPDATA = '', FOREWORD_BROWSER } = process.env
  // The headless shell needs a third less time than the whole browser.
  const names = ['chromium-headless-shell', 'google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser']
  return [
    FOREWORD_BROWSER,
    ...names.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA].map((folder) => join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe')),
    chromium.executablePath(),
  ].find((candidate) => candidate && existsSync(candidate))
}

function playwrightDownload() {
  console.log('No Chrome or Chromium is installed. Trying Playwright’s download.')
  const cli = join(ROOT, 'node_modules/@playwright/test/cli.js')
  spawnSync(process.execPath, [cli, 'install', '--no-shell', 'chromium'], { stdio: 'ignore', timeout: 600_000 })
  return installedBrowser()
}

function debianPackage() {
  if (process.getuid?.() !== 0) return undefined
  console.log('The download failed. Installing Debian’s chromium package.')
  const options = { stdio: 'ignore', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } }
  spawnSync('apt-get', ['update'], options)
  spawnSync('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium-headless-shell'], options)
  return installedBrowser()
}

/** The path of a Chrome or Chromium, installed if need be; undefined if none can be had. */
export function ensureBrowser() {
  return installedBrowser() ?? playwrightDownload() ?? debianPackage()
}
