// Part of `stress`: whether going round the screens, and to ever new folders, leaves anything behind.
import { mkdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { report } from './measure.mjs'
import { untilShown } from './probes.mjs'
import { megabytesOf } from './processes.mjs'

const SCREENS = ['Dashboard', 'Files', 'Skills', 'Findings', 'History', 'Personal files', 'Settings']
const WARM_UP_ROUNDS = 30
const ROUNDS = 100

/** Ten navigations: a folder that has not been shown yet, each screen, the project, and back to the preview. */
async function round({ electron, page }, project, number) {
  const folder = join(project, 'packages', `p${number % 4}`, `new-${number}`)
  mkdirSync(folder)
  await electron.evaluate(({ app }, asked) => app.emit('second-instance', {}, [], '', { folder: asked }), folder)
  await page.waitForFunction((cwd) => document.querySelector('.summary')?.dataset.cwd === cwd, folder)
  await page.evaluate(
    async (labels) => {
      for (const label of labels) {
        ;[...document.querySelectorAll('.nav-item .clip')].find((each) => each.textContent === label).click()
        // Calls are answered in order, so the screen has had its own answers by then.
        await new Promise(requestAnimationFrame)
        await window.foreword.call('projects.cancelFind', null)
        await new Promise(requestAnimationFrame)
      }
    },
    [...SCREENS, basename(project), 'Preview'],
  )
}

async function memoryOf({ electron, page }) {
  const session = await page.context().newCDPSession(page)
  await setTimeout(2000)
  for (let pass = 0; pass < 3; pass++) await session.send('HeapProfiler.collectGarbage')
  const { usedSize } = await session.send('Runtime.getHeapUsage')
  const { nodes } = await session.send('Memory.getDOMCounters')
  await session.detach()
  return { page: usedSize / 2 ** 20, nodes, all: await megabytesOf(electron) }
}

export async function memoryOverNavigations(app, project) {
  await untilShown(app, /up to date/)
  await app.page.getByRole('button', { name: /^Search/ }).click()
  await app.page.getByRole('combobox').fill('p0/AGENTS.md')
  await app.page.getByRole('group', { name: 'Files' }).getByRole('option').first().click()
  let number = 0
  while (number < WARM_UP_ROUNDS) await round(app, project, number++)
  const before = await memoryOf(app)
  while (number < WARM_UP_ROUNDS + ROUNDS) await round(app, project, number++)
  const after = await memoryOf(app)
  const beside = (figure, unit) => ({ baseline: { name: 'before', value: before[figure] }, unit, maxRatio: 1.1 })
  report('memory after 1,000 navigations', after.all, beside('all', 'MB'))
  report('  the page’s heap', after.page, beside('page', 'MB'))
  report('  the page’s nodes', after.nodes, beside('nodes', 'nodes'))
}
