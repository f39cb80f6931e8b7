// From a keystroke in the catalog's search box to the end of the frame that shows the result, with all agents on.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { percentile, report } from './measure.mjs'
import { ALL_CHOSEN } from './projects.mjs'

const PROJECTS = 50

async function slowKey(perProject) {
  const sandbox = new Sandbox({ files: ALL_CHOSEN })
  const projects = Array.from({ length: PROJECTS }, (_, index) => ({ path: sandbox.path(`home/p${index}`) }))
  for (let index = 0; index < PROJECTS * perProject; index++) {
    const text = `---\nname: skill-${index}\ndescription: Use this for task ${index} of the release.\n---\nFollow the steps.\n`
    sandbox.write({ [`home/p${index % PROJECTS}/.agents/skills/skill-${index}/SKILL.md`]: text })
  }
  sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects }) })
  const { page, close } = await openOnDesktop(sandbox)
  await page.getByText('up to date').waitFor({ timeout: 300_000 })
  await page.getByRole('button', { name: 'Skills' }).click()
  await page.getByRole('searchbox').click()
  await page.evaluate(() => {
    window.times = []
    addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => window.times.push(performance.now() - timeStamp))),
    )
  })
  for (let round = 0; round < 3; round++) {
    for (const key of [...'task 4 rel', ...Array(10).fill('Backspace')]) await page.keyboard.press(key, { delay: 120 })
  }
  const times = await page.evaluate(() => window.times)
  await close()
  sandbox.remove()
  return percentile(times, 0.95)
}

const baseline = { name: '50 skills', value: await slowKey(1) }
report('95th-percentile keystroke over 5,000 skills', await slowKey(100), { baseline, max: 50 })
