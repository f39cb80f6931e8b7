// Takes the docs' pictures by following docs/getting-started.md in the packaged app. After a build:
// `xvfb-run -a -s '-screen 0 1920x1200x24' node scripts/screenshot.mjs`. It needs pngquant, to keep the files small.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { packageApp, ROOT } from './electron.mjs'
import { SHOWCASE } from './showcase.mjs'

const { executable, obstacle } = packageApp()
if (obstacle) throw new Error(`The app cannot be run: ${obstacle}.`)

const sandbox = new Sandbox({ files: SHOWCASE.files })
sandbox.write({ 'data/settings.json': JSON.stringify({ format: 1, agents: SHOWCASE.agents }) })
const { page, close } = await openOnDesktop(sandbox, undefined, executable)
const button = (name) => page.getByRole('button', { name }).first()
const goTo = (name) => page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name, exact: true }).click()

/** Takes the dialog if one is open, or else the window down to `height`. */
async function take(name, height) {
  await page.mouse.move(0, 0)
  await page.waitForTimeout(2000)
  if ((await page.locator('body').innerText()).includes(sandbox.root))
    throw new Error(`${name} shows a temporary path.`)
  const dialog = page.getByRole('dialog')
  const clip = height && { x: 0, y: 0, width: await page.evaluate('innerWidth'), height }
  const input = (await dialog.count()) > 0 ? await dialog.screenshot() : await page.screenshot({ clip })
  writeFileSync(join(ROOT, `docs/images/${name}.png`), execFileSync('pngquant', ['--nofs', '--strip', '-'], { input }))
}

/** A column draws only the lines near its view, so the line has to be looked for. */
async function scrollToLine(column, line) {
  const number = column.locator(`[data-line="${line}"]`)
  for (let pages = 0; pages < 100 && (await number.count()) === 0; pages++) {
    await column.evaluate((element) => element.scrollBy(0, element.clientHeight))
    await page.waitForTimeout(100)
  }
  await number.evaluate((element) => element.closest('.row').scrollIntoView())
}

try {
  await button('Find projects').click()
  await button('Add 7 projects').click()
  await page.getByText('up to date').first().waitFor()
  await take('dashboard', 660)

  await page.locator('.badge', { hasText: 'cut' }).first().click()
  await button(/loses lines \d+ to \d+$/).waitFor()
  for (const column of await page.locator('.text-view').all()) await scrollToLine(column, 243)
  await take('preview')

  await goTo('Findings')
  await take('findings', 392)

  await button('Fix').click()
  await page.getByRole('menuitem').first().click()
  await button('Apply').waitFor()
  await take('review')

  await button('Apply').click()
  await goTo('History')
  await button('Undo the last change').waitFor()
  await take('history', 206)
} finally {
  await close()
  sandbox.remove()
}
