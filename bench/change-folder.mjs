// From a click on a folder in the breadcrumb to the end of the frame that shows its previews, for ten agents.
import { setTimeout } from 'node:timers/promises'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { median, report } from './measure.mjs'
import { RECORDED_AGENTS, writeProject } from './projects.mjs'

const DEPTH = 25
// From the pointer's arrival on a button to its release. It is a quick click.
const POINTING_MILLISECONDS = 100

const settings = JSON.stringify({ format: 1, agents: RECORDED_AGENTS.split(',') })
const sandbox = new Sandbox({ files: { 'data/settings.json': settings } })
writeProject(sandbox.path('home/shop'), 'shop')
// Each step up is a folder that has not been shown yet, and has other text.
let deepest = 'home/shop/packages/p0'
for (let depth = 0; depth < DEPTH; depth++) {
  deepest += '/d'
  if (depth % 5 === 0) sandbox.write({ [`${deepest}/AGENTS.md`]: `- Rule for depth ${depth}.\n` })
  else sandbox.write({ [deepest]: { dir: true } })
}

/** In a new window each time, so that neither way gains from what the other has compiled or read. */
async function stepsUp({ pointsFirst }) {
  const { page, close } = await openOnDesktop(sandbox, sandbox.path(deepest))
  await page.locator('.summary').waitFor()
  await page.evaluate(() => {
    const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    window.timed = async (work) => {
      const start = performance.now()
      await work()
      await painted()
      return performance.now() - start
    }
  })
  const parent = page.locator('.breadcrumb button').nth(-2)
  const [changes, idle] = [[], []]
  while (changes.length < DEPTH) {
    await page.mouse.move(0, 0)
    await setTimeout(200)
    if (pointsFirst) await parent.hover().then(() => setTimeout(POINTING_MILLISECONDS))
    changes.push(await parent.evaluate(timeClick))
    await setTimeout(200)
    idle.push(await page.evaluate(() => window.timed(() => window.foreword.call('settings.environment', null))))
  }
  await close()
  return [median(changes), { name: 'an empty call and a frame', value: median(idle) }]
}

function timeClick(button) {
  const untilShown = (resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()))
    observer.observe(document.querySelector('.summary'), { attributeFilter: ['data-cwd'] })
    button.click()
  }
  return window.timed(() => new Promise(untilShown))
}

for (const [name, pointsFirst] of [
  ['change of folder, by a click', true],
  ['  with no pointing before it, as by Back', false],
]) {
  const [milliseconds, baseline] = await stepsUp({ pointsFirst })
  // A quarter less than 50 ms, so that a slower machine meets that too.
  report(name, milliseconds, { baseline, max: 37.5 })
}
sandbox.remove()
