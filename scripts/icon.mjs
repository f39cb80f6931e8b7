// Renders resources/icon.svg to the PNG from which electron-builder makes each system's icons.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from '@playwright/test'
import { ensureBrowser } from './browser.mjs'
import { ROOT } from './electron.mjs'

const browser = await chromium.launch({ executablePath: ensureBrowser() })
const page = await browser.newPage({ viewport: { width: 1024, height: 1024 } })
await page.setContent(`<body style="margin: 0">${readFileSync(join(ROOT, 'resources/icon.svg'), 'utf8')}</body>`)
await page.screenshot({ path: join(ROOT, 'resources/icon.png'), omitBackground: true })
await browser.close()
