// From a click on a folder in the breadcrumb to the end of the frame that shows its previews, for ten agents.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { median, report } from './measure.mjs'
import { RECORDED_AGENTS, writeProject } from './projects.mjs'

const DEPTH = 25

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

const { page, close } = await openOnDesktop(sandbox, sandbox.path(deepest))
await page.locator('.summary').waitFor()
const times = await page.evaluate(async (steps) => {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
  async function timed(work) {
    await new Promise((resolve) => setTimeout(resolve, 200))
    const start = performance.now()
    await work()
    await painted()
    return performance.now() - start
  }
  const stepUp = () =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()))
      observer.observe(document.querySelector('.summary'), { attributeFilter: ['data-cwd'] })
      ;[...document.querySelectorAll('.breadcrumb button')].at(-2).click()
    })
  const result = { changes: [], idle: [] }
  while (result.changes.length < steps) {
    result.changes.push(await timed(stepUp))
    result.idle.push(await timed(() => window.foreword.call('settings.environment', null)))
  }
  return result
}, DEPTH)
await close()
sandbox.remove()
const baseline = { name: 'an empty call and a frame', value: median(times.idle) }
// A quarter less than 50 ms, so that a slower machine meets that too.
report('change of folder', median(times.changes), { baseline, max: 37.5 })
