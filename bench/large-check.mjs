// `foreword check` on one repository that has many scoped rules, or many guidance folders.
import { spawnSync } from 'node:child_process'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { withGuidanceFolders, withScopedRules } from './large-projects.mjs'
import { report, timeCommands } from './measure.mjs'
import { RECORDED_AGENTS } from './projects.mjs'

const sandbox = new Sandbox({})
const env = { ...sandbox.env, FOREWORD_DATA_DIR: sandbox.path('data') }
const OPTIONS = ['--json', '--fail-on', 'never', '--agent', `${RECORDED_AGENTS},cursor`]
const checkOf = (top) => [CLI, 'check', sandbox.path(top), ...OPTIONS]

sandbox.write({ ...withScopedRules('home/few', 50), ...withScopedRules('home/many', 500) })
const commands = ['home/few', 'home/many'].map((top) => [process.execPath, ...checkOf(top)])
const [few, many] = timeCommands(commands, { env, rounds: 3 })
report('500 scoped rules for each agent', many, { baseline: { name: '50 rules', value: few }, maxRatio: 12 })

/** The milliseconds that it takes within a 400 MB heap, or undefined if it runs out. */
function timeInSmallHeap(args) {
  const start = performance.now()
  const { status, stderr } = spawnSync(process.execPath, ['--max-old-space-size=400', ...args], {
    env,
    maxBuffer: 2 ** 30,
  })
  if (stderr.includes('heap out of memory')) return undefined
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${stderr}`)
  return performance.now() - start
}

sandbox.write({ ...withGuidanceFolders('home/small', 250), ...withGuidanceFolders('home/large', 2500) })
for (const flags of [[], ['--fix', 'nothing-arrives']]) {
  const what = `${['check', ...flags].join(' ')} of 2,500 guidance folders in a 400 MB heap`
  const [small, large] = ['home/small', 'home/large'].map((top) => timeInSmallHeap([...checkOf(top), ...flags]))
  if (small === undefined || large === undefined) console.log(`  ${what}: out of memory | MISSED`)
  else report(what, large, { baseline: { name: '250 folders', value: small }, maxRatio: 12 })
}
sandbox.remove()
