// Frame times while a column scrolls by 120 pixels a frame.
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { percentile, report } from './measure.mjs'

async function slowFrame(lineCount) {
  const line = '- Keep each change small, and run the tests first.\n'
  const settings = JSON.stringify({ format: 1, agents: ['shelley', 'nimlet', 'luxe', 'raunen'] })
  const sandbox = new Sandbox({
    files: { 'home/shop/AGENTS.md': { parts: [[line, lineCount]] }, 'data/settings.json': settings },
  })
  const { page, close } = await openOnDesktop(sandbox, sandbox.path('home/shop'))
  const frames = await page.getByRole('region', { name: 'Shelley’s preamble' }).evaluate(async (column) => {
    const stamps = []
    while (stamps.length < 240) {
      column.scrollTop += 120
      stamps.push(await new Promise(requestAnimationFrame))
    }
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index])
  })
  await close()
  sandbox.remove()
  return percentile(frames, 0.95)
}

const baseline = { name: '50 KB', value: await slowFrame(1000) }
report('95th-percentile frame with 500 KB in a column', await slowFrame(10_000), { baseline, max: 34 })
