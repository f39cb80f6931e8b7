// Runs the end-to-end suite in a browser, and in the packaged app if there is an Electron. Arguments go to Playwright.
import { ensureBrowser } from './browser.mjs'
import { packageApp, runNode } from './electron.mjs'

const browser = ensureBrowser()
if (!browser) {
  console.error('The end-to-end tests need Chrome or Chromium. Install one, or set FOREWORD_BROWSER to its path.')
  process.exit(1)
}

const { executable, version, obstacle } = packageApp()
console.log(executable ? `The desktop tests run on Electron ${version}.` : `SKIPPING the desktop tests: ${obstacle}.`)
runNode('node_modules/@playwright/test/cli.js', ['test', ...process.argv.slice(2)], {
  env: { FOREWORD_BROWSER: browser, FOREWORD_APP: executable ?? '' },
  withDisplay: executable !== undefined,
})
