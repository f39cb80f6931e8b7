// Runs the end-to-end suite in a browser, and in the packaged app if there is an Electron. Arguments go to Playwright.
import { ensureBrowser } from './browser.mjs'
import { packageApp, runNode } from './electron.mjs'
import { isFullRun } from './full-run.mjs'

const browser = ensureBrowser()
if (!browser) {
  console.error('The end-to-end tests need Chrome or Chromium. Install one, or set FOREWORD_BROWSER to its path.')
  process.exit(1)
}

const { executable, version, obstacle } = packageApp()
console.log(executable ? `The desktop tests run on Electron ${version}.` : `SKIPPING the desktop tests: ${obstacle}.`)
if (isFullRun && !process.env.FOREWORD_WINDOWS_NODE)
  console.log('SKIPPING the Windows tests: FOREWORD_WINDOWS_NODE names no program that runs a Node for Windows.')
runNode('node_modules/@playwright/test/cli.js', ['test', ...process.argv.slice(2)], {
  env: { FOREWORD_BROWSER: browser, FOREWORD_APP: executable ?? '' },
  withDisplay: executable !== undefined,
})
