// `foreword projects --json` over generated projects of 1,000 files each.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { isOnPath } from '../scripts/electron.mjs'
import { report, timeCommands } from './measure.mjs'
import { registerProjects } from './projects.mjs'

const sandbox = new Sandbox({})
const projects = [process.execPath, CLI, 'projects', '--json']
const env = registerProjects(sandbox, 100)
const hasRipgrep = isOnPath('rg')
const commands = hasRipgrep ? [projects, ['rg', '--files', sandbox.path('home/code')]] : [projects]
const [hundred, ripgrep] = timeCommands(commands, { env, rounds: 9 })
if (hasRipgrep) report('100 projects', hundred, { baseline: { name: 'rg --files', value: ripgrep }, maxRatio: 3 })
else console.log('  ripgrep is not installed, so 100 projects have no baseline')

registerProjects(sandbox, 1000)
const [thousand] = timeCommands([projects], { env, rounds: 3 })
report('1,000 projects', thousand, { baseline: { name: '100 projects', value: hundred }, maxRatio: 12 })
sandbox.remove()
