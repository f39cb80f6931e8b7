// Renders resources/icon.svg to the PNG from which electron-builder makes each system's icons, and to the window's.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { ensureBrowser } from './browser.mjs'
import { ROOT } from './electron.mjs'

const browser = await chromium.launch({ executablePath: ensureBrowser() })
// The window's is decoded at every start, so it is small.
for (const [name, size] of Object.entries({ 'icon.png': 1024, 'window-icon.png': 128 })) {
  const page = await browser.newPage({ viewport: { width: 1024, height: 1024 }, deviceScaleFactor: size / 1024 })
  await page.setContent(`<body style="margin: 0">${readFileSync(join(ROOT, 'resources/icon.svg'), 'utf8')}</body>`)
  await page.screenshot({ path: join(ROOT, 'resources', name), omitBackground: true })
}
await browser.close()
