// The desktop app's first index of 1,000 projects for all agents, from its launch, beside listing them with the command.
import { Sandbox } from '../conformance/suite.mjs'
import { CLI, openOnDesktop } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'
import { untilShown } from './probes.mjs'
import { ALL_CHOSEN, registerProjects } from './projects.mjs'

const sandbox = new Sandbox({ files: ALL_CHOSEN })
try {
  const env = registerProjects(sandbox, 1000)
  const [listing] = timeCommands([[process.execPath, CLI, 'projects', '--json']], { env, rounds: 3 })
  const start = Date.now()
  const app = await openOnDesktop(sandbox)
  await untilShown(app, /1,000 projects.*up to date/)
  report('1,000 projects', Date.now() - start, { baseline: { name: 'projects --json', value: listing }, maxRatio: 6 })
  await app.close()
} finally {
  sandbox.remove()
}
