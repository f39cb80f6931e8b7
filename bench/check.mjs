// `foreword check --all --json` over generated projects of 1,000 files each.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { ALL_AGENTS, registerProjects } from './projects.mjs'

const sandbox = new Sandbox({})
const foreword = (...args) => [process.execPath, CLI, ...args, '--json']
const checkFor = (agents) => foreword('check', '--all', '--fail-on', 'never', '--agent', agents)
const [index, three, all] = timeCommands(
  [foreword('projects'), checkFor('claude-code,codex,gemini-cli'), checkFor(ALL_AGENTS)],
  { env: registerProjects(sandbox, 100), rounds: 3 },
)
const target = { baseline: { name: 'projects --json', value: index }, maxRatio: 6 }
report('100 projects, 3 agents', three, target)
report('100 projects, 14 agents', all, target)
sandbox.remove()
