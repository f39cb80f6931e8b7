// `foreword sync --check` over generated projects that each have three shared sections.
import { spawnSync } from 'node:child_process'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { registerProjects } from './projects.mjs'

const NAMES = ['security', 'testing', 'commits']
const section = (name) =>
  `## ${name}\n\n${Array.from({ length: 20 }, (_, line) => `- Rule ${line} of ${name}.\n`).join('')}`

const sandbox = new Sandbox({
  files: Object.fromEntries(NAMES.map((name) => [`home/library/${name}.md`, section(name)])),
})
const env = registerProjects(sandbox, 100)
const sync = [CLI, 'sync', '--from', sandbox.path('home/library'), '--json']
for (const name of NAMES) {
  const { status, stderr } = spawnSync(process.execPath, [...sync, '--add', name], { env })
  if (status !== 0) throw new Error(`Adding ${name} failed: ${stderr}`)
}
const [index, check] = timeCommands(
  [
    [process.execPath, CLI, 'projects', '--json'],
    [process.execPath, ...sync, '--check'],
  ],
  { env, rounds: 7 },
)
report('100 projects', check, { baseline: { name: 'projects --json', value: index }, maxRatio: 2 })
sandbox.remove()
