// From a key going down to the end of the editor's work for the next frame, with all agents on.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { percentile, report } from './measure.mjs'
import { ALL_CHOSEN } from './projects.mjs'

const LINE = '- Keep each change small, and run the `tests` now.\n'
const SECTION = `## Changes\n\n${LINE.repeat(20)}\n`

async function slowKey(text, { atEnd } = {}) {
  const sandbox = new Sandbox({ files: { ...ALL_CHOSEN, 'home/shop/AGENTS.md': text } })
  const { page, close } = await openOnDesktop(sandbox, sandbox.path('home/shop'))
  await page.getByRole('region', { name: 'Shelley’s preamble' }).getByText('Keep each').first().dblclick()
  await page.getByRole('region', { name: 'Who gets this edit' }).getByRole('listitem').first().waitFor()
  if (atEnd) await page.keyboard.press('ControlOrMeta+End')
  await page.waitForTimeout(2000)
  await page.evaluate(() => {
    window.times = []
    // The wait for the display's next frame is left out: it is the same however little there is to do.
    addEventListener('keydown', () => (window.began = performance.now()), true)
    new MutationObserver(() => {
      const handled = performance.now() - window.began
      if (!handled) return
      window.began = undefined
      requestAnimationFrame(() => {
        const frame = performance.now()
        const channel = new MessageChannel()
        channel.port1.onmessage = () => window.times.push(handled + performance.now() - frame)
        channel.port2.postMessage(null)
      })
    }).observe(document.querySelector('.cm-content'), { subtree: true, characterData: true, childList: true })
  })
  for (let word = 0; word < 15; word++) {
    await page.keyboard.type('typing on ', { delay: 60 })
    await page.waitForTimeout(300)
  }
  const times = await page.evaluate(() => window.times)
  await close()
  sandbox.remove()
  return percentile(times, 0.95)
}

const baseline = { name: '2 KB', value: await slowKey(SECTION.repeat(2)) }
// A quarter less than a frame, so that a slower machine meets that too.
report('95th-percentile keystroke in 200 KB', await slowKey(SECTION.repeat(200)), { baseline, max: 12.5 })
// The Markdown parser goes by blank lines, so these are its worst cases.
report('the same in one list with no blank line', await slowKey(LINE.repeat(4000)), { baseline, max: 16.7 })
report('  at its end', await slowKey(LINE.repeat(4000), { atEnd: true }), { baseline, max: 16.7 })
report('the same in one paragraph', await slowKey(LINE.slice(2).repeat(4000)), { baseline, max: 16.7 })
