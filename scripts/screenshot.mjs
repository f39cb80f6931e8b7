// Takes the README's pictures from the packaged app. After a build: `xvfb-run -a node scripts/screenshot.mjs`
import { join } from 'node:path'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { packageApp, ROOT } from './electron.mjs'
import { SHOWCASE } from './showcase.mjs'

const { executable, obstacle } = packageApp()
if (obstacle) throw new Error(`The app cannot be run: ${obstacle}.`)

const sandbox = new Sandbox({ files: SHOWCASE.files })
const projects = SHOWCASE.projects.map((name) => ({ path: sandbox.path(`home/code/${name}`) }))
sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects }) })

async function take(name, agents, folder, landmark) {
  sandbox.write({ 'data/settings.json': JSON.stringify({ format: 1, agents }) })
  const { page, close } = await openOnDesktop(sandbox, folder && sandbox.path(folder), executable)
  await page.getByText(landmark).first().waitFor()
  await page.mouse.move(0, 0)
  await page.waitForTimeout(2000)
  await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) })
  await close()
}

await take('dashboard', ['claude-code', 'codex', 'gemini-cli', 'opencode'], undefined, 'up to date')
// These agents' wrappers hold no absolute path, which here would be that of a temporary folder.
await take('preview', ['nimlet', 'luxe', 'raunen'], 'home/code/shop/apps/web', 'removed: comment')
sandbox.remove()
