// `foreword activity --json` over 2 GB of transcripts: the first read, and the next after one run has grown.
// FOREWORD_BENCH_MEGABYTES sets another size.
import { spawnSync } from 'node:child_process'
import { appendFileSync, rmSync } from 'node:fs'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { isOnPath } from '../scripts/electron.mjs'
import { median, report, timeCommands } from './measure.mjs'
import { writeTranscripts } from './transcripts.mjs'

const MEGABYTES = Number(process.env.FOREWORD_BENCH_MEGABYTES ?? 2048)
const ROUNDS = 5

const sandbox = new Sandbox({})
const env = { ...sandbox.env, FOREWORD_DATA_DIR: sandbox.path('data') }
sandbox.write({ 'peak.cjs': `process.on('exit', () => console.error(process.resourceUsage().maxRSS))` })

function foreword(...args) {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['-r', sandbox.path('peak.cjs'), CLI, ...args, '--json'],
    {
      env,
      maxBuffer: 2 ** 30,
    },
  )
  const milliseconds = performance.now() - start
  if (status !== 0) throw new Error(`foreword ${args.join(' ')} failed: ${stderr}`)
  return { milliseconds, megabytes: Number(String(stderr).trim().split('\n').at(-1)) / 1024, json: JSON.parse(stdout) }
}

try {
  const previewOf = (agent, cwd) => foreword('preview', '--agent', agent, '--cwd', cwd).json[0]
  const { runs, folders, last } = writeTranscripts(sandbox, MEGABYTES * 2 ** 20, previewOf)
  const ripgrep = isOnPath('rg') && ['rg', '-c', 'SKILL.md|"name":"Skill"', ...folders]
  const [first, again, baselines] = [[], [], []]
  for (let round = 0; round < ROUNDS; round++) {
    if (ripgrep) baselines.push(...timeCommands([ripgrep], { env, rounds: 1 }))
    rmSync(env.FOREWORD_DATA_DIR, { recursive: true, force: true })
    first.push(foreword('activity'))
    appendFileSync(last.file, last.turn)
    again.push(foreword('activity'))
  }
  for (const { json } of [...first, ...again]) {
    const confirmed = json.runs.filter(({ match }) => match === 'confirmed').length
    if (confirmed !== runs) throw new Error(`${confirmed} of ${runs} runs were confirmed.`)
  }

  const time = (results) => median(results.map(({ milliseconds }) => milliseconds))
  const what = `first read of ${MEGABYTES} MB in ${runs} runs`
  if (ripgrep) report(what, time(first), { baseline: { name: 'rg -c', value: median(baselines) }, maxRatio: 5 })
  else report(`${what} (ripgrep is not installed, so there is no baseline)`, time(first), {})
  report('its peak memory', Math.max(...first.map(({ megabytes }) => megabytes)), { unit: 'MB', max: 300 })
  report('again, after one has grown', time(again), { max: 1000 })
} finally {
  sandbox.remove()
}
