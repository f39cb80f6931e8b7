// From a key in the tree of files to the end of the frame that shows it: moving, jumping by name, and opening projects.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { percentile, report } from './measure.mjs'

const KEYS = ['ArrowDown', 'ArrowRight', 'PageDown', 'ArrowRight', 'End', 'ArrowLeft', 'Home', 'p', 'ArrowLeft']

async function slowKey(length) {
  const sandbox = new Sandbox({ files: { 'data/settings.json': JSON.stringify({ format: 1, agents: ['codex'] }) } })
  const projects = Array.from({ length }, (_, index) => {
    sandbox.write({ [`home/p${index}/AGENTS.md`]: 'Test first.\n', [`home/p${index}/web/AGENTS.md`]: 'Lint too.\n' })
    return { path: sandbox.path(`home/p${index}`) }
  })
  sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects }) })
  const { page, close } = await openOnDesktop(sandbox)
  await page.getByText('up to date').waitFor({ timeout: 300_000 })
  await page.getByRole('navigation').getByRole('button', { name: 'Files', exact: true }).click()
  await page.getByRole('tree').focus()
  await page.evaluate(() => {
    window.times = []
    addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - timeStamp))),
    )
  })
  for (let round = 0; round < 6; round++) for (const key of KEYS) await page.keyboard.press(key, { delay: 120 })
  const times = await page.evaluate(() => window.times)
  await close()
  sandbox.remove()
  return percentile(times, 0.95)
}

const baseline = { name: '10 projects', value: await slowKey(10) }
report('95th-percentile key in the tree of 1,000 projects', await slowKey(1000), { baseline, max: 50 })
