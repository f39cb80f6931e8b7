// The desktop app with all agents under loads and mishaps, each beside the same app with little to do. Linux only.
import { execFile } from 'node:child_process'
import { appendFileSync, renameSync, rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { Sandbox } from '../conformance/suite.mjs'
import { openOnDesktop } from '../e2e/doors.mjs'
import { canConfine, confined, crashEngine, FEW_WATCHES, READ_ONLY_DATA } from '../e2e/mishaps.mjs'
import { report } from './measure.mjs'
import { memoryOverNavigations } from './navigations.mjs'
import { reportResponse, responseDuring, untilChanges, untilShown } from './probes.mjs'
import { megabytesOf, watchesOf } from './processes.mjs'
import { ALL_CHOSEN, registerProjects, writeProject } from './projects.mjs'

const UP_TO_DATE = /up to date/
const sandbox = new Sandbox({ files: ALL_CHOSEN })
const small = sandbox.path('home/small')
writeProject(small, 'small')

let edits = 0
const edit = (top) => appendFileSync(join(top, 'AGENTS.md'), `- Edit ${++edits}.\n`)
const editShown = async (app, top) => (await untilChanges(app, 1, () => edit(top))).milliseconds
const add = ({ page }, top) => page.evaluate((at) => window.foreword.call('projects.add', { folders: [at] }), top)

/** Runs `work` in an app that knows only these projects, and has seen none of them. */
async function withApp(projects, work, executable) {
  rmSync(sandbox.path('data'), { recursive: true, force: true })
  sandbox.write({ 'data/projects.json': JSON.stringify({ format: 1, projects: projects.map((path) => ({ path })) }) })
  const app = await openOnDesktop(sandbox, undefined, executable)
  return work(app).finally(app.close)
}

const calm = await withApp([small], async (app) => {
  const index = await untilShown(app, UP_TO_DATE)
  await setTimeout(1000)
  const response = await responseDuring(app, small, () => setTimeout(3000))
  return { index, response, edit: await editShown(app, small), memory: await megabytesOf(app.electron) }
})
const beside = (value) => ({ baseline: { name: 'one small project', value } })
const reportEdit = (what, value) => report(`  ${what}`, value, { ...beside(calm.edit), max: 1000 })

const thousand = Array.from({ length: 1000 }, (_, index) => sandbox.path(`home/code/project-${index}`))

async function manyProjects() {
  registerProjects(sandbox, thousand.length)
  await withApp(thousand, async (app) => {
    const begun = Date.now()
    await untilShown(app, /refreshing, [1-8]\d\d to go/)
    const early = await editShown(app, thousand[0])
    const response = await responseDuring(app, small, () => untilShown(app, UP_TO_DATE))
    report('1,000 projects, first index', Date.now() - begun, beside(calm.index))
    reportResponse(response, calm.response)
    reportEdit('an edit during it', early)
    reportEdit('an edit after it, in the last project', await editShown(app, thousand.at(-1)))
    report('  folders watched', await watchesOf(app.electron), { unit: 'watches', max: 20_000 })
    const all = await untilChanges(app, 500, () => thousand.slice(0, 500).forEach(edit))
    report('  an edit in each of 500 projects, until all are listed', all.milliseconds, beside(calm.edit))
    report('  memory', await megabytesOf(app.electron), { ...beside(calm.memory), unit: 'MB' })
  })
}

async function millionFiles() {
  const huge = sandbox.path('home/huge')
  writeProject(huge, 'huge')
  registerProjects(sandbox, thousand.length)
  for (const [index, top] of thousand.entries()) {
    for (let part = 0; part < 4; part++) rmSync(join(top, `packages/p${part}/AGENTS.md`))
    renameSync(join(top, 'packages'), join(huge, `part-${index}`))
  }
  for (let index = 0; index < 9; index++) writeProject(join(huge, `tool-${index}`), `tool ${index}`)
  await withApp([small], async (app) => {
    await untilShown(app, UP_TO_DATE)
    let index, meanwhile
    const response = await responseDuring(app, small, async () => {
      index = await untilShown(app, /2 projects.*up to date/, async () => {
        await add(app, huge)
        meanwhile = await editShown(app, small)
      })
    })
    report('a million files, first index', index, beside(calm.index))
    reportResponse(response, calm.response)
    reportEdit('an edit in another project during it', meanwhile)
    reportEdit('an edit in it', await editShown(app, huge))
  })
  await withApp([small, huge], async (app) => {
    await untilShown(app, /2 projects.*refreshing, [12] to go/)
    const gone = await untilShown(app, /The folder is not there/, () => renameSync(huge, `${huge}-gone`))
    report('  moved away in mid-scan, until it shows as missing', gone, beside(calm.edit))
    renameSync(`${huge}-gone`, huge)
    const response = await responseDuring(app, small, async () => {
      await rm(huge, { recursive: true })
      await untilShown(app, /up to date.*The folder is not there/)
    })
    console.log('  the same project, deleted in mid-scan')
    reportResponse(response, calm.response)
  })
}

async function branchSwitch() {
  const mono = sandbox.path('home/mono')
  sandbox.git(sandbox.home, 'init', '-b', 'main', mono)
  for (const branch of ['one', 'two']) {
    sandbox.git(mono, 'checkout', '-b', branch)
    for (let index = 0; index < 500; index++)
      sandbox.write({ [`home/mono/${index ? `p${index}/` : ''}AGENTS.md`]: `- Rule ${branch} of part ${index}.\n` })
    sandbox.git(mono, 'add', '.')
    sandbox.git(mono, 'commit', '-m', branch)
  }
  await withApp([small, mono], async (app) => {
    await untilShown(app, UP_TO_DATE)
    const checkOut = () => promisify(execFile)('git', ['checkout', 'one'], { cwd: mono, env: sandbox.env })
    let change
    const response = await responseDuring(app, small, async () => {
      change = await untilChanges(app, 500, checkOut)
      await untilShown(app, UP_TO_DATE)
    })
    report('a branch switch that changes 500 guidance files', change.milliseconds, beside(calm.edit))
    report('  lists of changes shown', change.updates, { unit: 'updates', max: 1 })
    reportResponse(response, calm.response)
    reportEdit('an edit in that project', await editShown(app, mono))
  })
}

async function mishaps() {
  await withApp([small], async (app) => {
    await untilShown(app, UP_TO_DATE)
    await setTimeout(1000)
    const back = await untilShown(app, /up to date.*started again/, () => crashEngine(app))
    report('from a crash of the engine to an up-to-date dashboard', back, beside(calm.index))
    reportEdit('an edit after it', await editShown(app, small))
  })
  if (!canConfine()) return console.log('  skipped, for want of user namespaces: read-only data, and few watches')
  for (const [what, limit, notice] of [
    ['a read-only data folder', READ_ONLY_DATA, /up to date.*read-only/],
    ['no watches left', FEW_WATCHES, /up to date.*no file watches left/],
  ]) {
    const told = await withApp([small], (app) => untilShown(app, notice), confined(sandbox, limit))
    report(`${what}, until it is indexed and says so`, told, beside(calm.index))
  }
}

const navigations = () => withApp([small], (app) => memoryOverNavigations(app, small))

const PARTS = { manyProjects, millionFiles, branchSwitch, navigations, mishaps }
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]()
} finally {
  sandbox.remove()
}
