// A whole run of the command, for ten agents and for all in a project of 1,000 files.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { ALL_AGENTS, RECORDED_AGENTS, writeProject } from './projects.mjs'

const sandbox = new Sandbox({})
writeProject(sandbox.path('home/shop'), 'shop')
const cwd = sandbox.path('home/shop/packages/p0')
const previewOf = (agents) => [process.execPath, CLI, 'preview', '--json', '--agent', agents, '--cwd', cwd]
const [ten, all, node] = timeCommands(
  [previewOf(RECORDED_AGENTS), previewOf(ALL_AGENTS), [process.execPath, '-e', '0']],
  {
    env: sandbox.env,
    rounds: 21,
  },
)
const baseline = { name: 'node -e 0', value: node }
report('foreword preview --json, 10 agents', ten, { baseline, maxRatio: 3.5 })
report('foreword preview --json, 14 agents', all, { baseline, maxRatio: 4 })
sandbox.remove()
