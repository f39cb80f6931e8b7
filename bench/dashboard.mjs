// The desktop app with 100 projects and all agents, beside an empty window of the same Electron.
import { cpSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { median, report } from './measure.mjs'
import { longestBlock } from './probes.mjs'
import { cpuOver, megabytesOf } from './processes.mjs'
import { ALL_CHOSEN, registerProjects } from './projects.mjs'

const IDLE_MILLISECONDS = 10_000

const sandbox = new Sandbox({ files: ALL_CHOSEN })
registerProjects(sandbox, 100)

const app = process.env.FOREWORD_APP
cpSync(dirname(app), sandbox.path('empty'), { recursive: true })
rmSync(sandbox.path('empty/resources/app.asar'))
sandbox.write({
  'empty/resources/app/package.json': '{ "name": "empty", "main": "main.js" }',
  'empty/resources/app/page.html': '<p class="cell">Empty</p>',
  'empty/resources/app/main.js': `const { app, BrowserWindow } = require('electron')
    app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 860 }).loadFile('page.html'))`,
})
const empty = join(sandbox.path('empty'), basename(app))

/** The time is taken in the page, so that Playwright's polling is not in it. */
async function start(executable, { route = '#/dashboard', drawn = '.cell' } = {}) {
  sandbox.write({ 'data/window.json': JSON.stringify({ format: 1, route }) })
  const begun = Date.now()
  const opened = await openOnDesktop(sandbox, undefined, executable, { keepsPlace: true })
  const painted = await opened.page.waitForFunction((what) => document.querySelector(what) && Date.now(), drawn, {
    polling: 'raf',
  })
  const milliseconds = (await painted.jsonValue()) - begun
  return { ...opened, milliseconds, toPixels: (await opened.page.evaluate(firstPaint)) - begun }
}

/** When the page's first frame reached the display, by Chromium's own account. */
function firstPaint() {
  return new Promise((resolve) =>
    new PerformanceObserver((entries) => {
      const [paint] = entries.getEntriesByName('first-contentful-paint')
      if (paint) resolve(performance.timeOrigin + paint.startTime)
    }).observe({ type: 'paint', buffered: true }),
  )
}

async function atRest(opened) {
  await setTimeout(IDLE_MILLISECONDS * 3)
  const spells = []
  while (spells.length < 5) spells.push(await cpuOver(opened.electron, IDLE_MILLISECONDS))
  const figures = { cpu: median(spells), mostCpu: Math.max(...spells), memory: await megabytesOf(opened.electron) }
  await opened.close()
  return figures
}

const first = await openOnDesktop(sandbox)
const begun = Date.now()
const blocked = await longestBlock(first, () => first.page.getByText('up to date').waitFor({ timeout: 300_000 }))
report('first index', Date.now() - begun, {})
const ours = await atRest(first)
const bare = await start(empty)
const bareBlocked = await longestBlock(bare, () => setTimeout(3000))
const theirs = await atRest(bare)

const project = sandbox.path('home/code/project-0')
const restarts = [
  [empty],
  [app],
  [app, { route: `#/preview?cwd=${project}`, drawn: '.text-view .row' }],
  [app, { route: `#/files?path=${join(project, 'AGENTS.md')}`, drawn: '.cm-line' }],
]
const starts = restarts.map(() => [])
for (let round = 0; round < 11; round++) {
  for (const [index, [executable, place]] of restarts.entries()) {
    const started = await start(executable, place)
    starts[index].push(started)
    await started.close()
  }
}
sandbox.remove()

const beside = (value) => ({ baseline: { name: 'an empty window', value } })
report('longest block of the main thread while indexing', blocked, { ...beside(bareBlocked), max: 50 })
const [toEmpty, toDashboard, toPreview, toFile] = starts.map((all) => median(all.map((each) => each.milliseconds)))
const [emptyPixels, dashboardPixels] = starts.map((all) => median(all.map((each) => each.toPixels)))
report('restart to the last known dashboard', toDashboard, { ...beside(toEmpty), maxRatio: 1.5 })
report('  to its pixels on the display', dashboardPixels, { ...beside(emptyPixels), maxRatio: 1.5 })
report('  to a folder’s previews', toPreview, beside(toEmpty))
report('  to a file in the editor', toFile, beside(toEmpty))
report('CPU time in 10 idle seconds, median of five', ours.cpu, beside(theirs.cpu))
report('  the most of the five', ours.mostCpu, beside(theirs.mostCpu))
report('memory', ours.memory, { ...beside(theirs.memory), unit: 'MB', maxRatio: 2 })
