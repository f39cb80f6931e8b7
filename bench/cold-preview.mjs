// A whole run of the command, for ten agents in a project of 1,000 files.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { RECORDED_AGENTS, writeProject } from './projects.mjs'

const sandbox = new Sandbox({})
writeProject(sandbox.path('home/shop'), 'shop')
const cwd = sandbox.path('home/shop/packages/p0')
const [preview, node] = timeCommands(
  [
    [process.execPath, CLI, 'preview', '--json', '--agent', RECORDED_AGENTS, '--cwd', cwd],
    [process.execPath, '-e', '0'],
  ],
  { env: sandbox.env, rounds: 21 },
)
report('foreword preview --json', preview, { baseline: { name: 'node -e 0', value: node }, maxRatio: 4 })
sandbox.remove()
