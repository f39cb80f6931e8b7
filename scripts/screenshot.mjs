// Takes the README's picture from the packaged app. After a build: `xvfb-run -a node scripts/screenshot.mjs`
import { join } from 'node:path'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { SHOP, shopFiles } from '../e2e/shop.mjs'
import { packageApp, ROOT } from './electron.mjs'

const { executable, obstacle } = packageApp()
if (obstacle) throw new Error(`The app cannot be run: ${obstacle}.`)

const settings = { format: 1, agents: ['nimlet', 'luxe', 'raunen'] }
const sandbox = new Sandbox({ files: { ...shopFiles, 'data/settings.json': JSON.stringify(settings) } })
const { page, close } = await openOnDesktop(sandbox, sandbox.path(`${SHOP}/apps/web`), executable)
await page.getByText('removed: comment').waitFor()
await page.evaluate(() => document.fonts.ready)
await page.screenshot({ path: join(ROOT, 'docs/images/preview.png') })
await close()
sandbox.remove()
