// Measuring a running app from inside its main process and its page.
import { median, percentile, report } from './measure.mjs'
import { RECORDED_AGENTS } from './projects.mjs'

export async function longestBlock({ electron }, during) {
  await electron.evaluate(() => {
    let last = performance.now()
    globalThis.longest = 0
    globalThis.probe = setInterval(() => {
      globalThis.longest = Math.max(globalThis.longest, performance.now() - last)
      last = performance.now()
    }, 2)
  })
  await during()
  return electron.evaluate(() => (clearInterval(globalThis.probe), globalThis.longest))
}

/** Asks for a folder's previews ten times a second while `during` runs. */
export async function responseDuring(app, cwd, during) {
  await app.page.evaluate(
    async (question) => {
      await window.foreword.call('preview.compare', question)
      const times = (window.times = [])
      void (async () => {
        while (window.times === times) {
          const start = performance.now()
          const { ok } = await window.foreword.call('preview.compare', question).then(JSON.parse)
          times.push(ok ? performance.now() - start : Infinity)
          await new Promise((resolve) => setTimeout(resolve, 100))
        }
      })()
    },
    { cwd, agents: RECORDED_AGENTS.split(',') },
  )
  const block = await longestBlock(app, during)
  const times = await app.page.evaluate(() => window.times.splice(0, Infinity, (window.times = undefined)))
  return { block, median: median(times), slow: percentile(times, 0.95), worst: Math.max(...times) }
}

export function reportResponse(busy, idle) {
  const beside = (figure) => ({ baseline: { name: 'idle', value: idle[figure] } })
  report('  a preview, median', busy.median, beside('median'))
  report('  a preview, 95th percentile', busy.slow, { ...beside('slow'), max: 200 })
  report('  a preview, slowest', busy.worst, { ...beside('worst'), max: 500 })
  report('  longest block of the main thread', busy.block, { ...beside('block'), max: 50 })
}

/** Milliseconds from the start of `act` to the page's text matching. */
export async function untilShown({ page }, pattern, act = () => {}) {
  const start = Date.now()
  await act()
  const matches = (source) => new RegExp(source).test(document.body.textContent) && Date.now()
  const shown = await page.waitForFunction(matches, pattern.source, { polling: 25, timeout: 600_000 })
  return (await shown.jsonValue()) - start
}

/** Milliseconds from the end of `act` to the dashboard having this many changes, and the updates that it took. */
export async function untilChanges({ page }, count, act) {
  await page.evaluate(async (wanted) => {
    await window.foreword.call('projects.markSeen', null)
    if (!window.updates) window.foreword.listen(({ name }) => name === 'projects.changed' && window.updated())
    const updates = (window.updates = new Set())
    window.reached = new Promise((resolve) => {
      window.updated = async () => {
        const { changeCount } = (await window.foreword.call('projects.dashboard', null).then(JSON.parse)).value
        if (changeCount > 0) updates.add(changeCount)
        if (changeCount < wanted) return
        window.updated = () => {}
        resolve(Date.now())
      }
    })
  }, count)
  await act()
  const start = Date.now()
  const end = await page.evaluate(() => window.reached)
  return { milliseconds: Math.max(0, end - start), updates: await page.evaluate(() => window.updates.size) }
}
