// What exact token counts add to a whole preview, for ten agents.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { RECORDED_AGENTS, writeProject } from './projects.mjs'

const sandbox = new Sandbox({})
writeProject(sandbox.path('home/shop'), 'shop')
const cwd = sandbox.path('home/shop/packages/p0')
const preview = [process.execPath, CLI, 'preview', '--json', '--agent', RECORDED_AGENTS, '--cwd', cwd]
const [counted, plain] = timeCommands([[...preview, '--tokens'], preview], { env: sandbox.env, rounds: 21 })
report('added by --tokens', counted - plain, { baseline: { name: 'a plain preview', value: plain }, max: 175 })
sandbox.remove()
