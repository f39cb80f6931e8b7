// The step of action.yml that reports: annotations, the job's summary, the comment, and then the verdict.
import { spawnSync } from 'node:child_process'
import { appendFileSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { keepComment } from './comment.mjs'

const CLI = join(import.meta.dirname, '../out/main/cli.js')

// Only the comment needs the token.
const { INPUT_TOKEN: token, ...env } = process.env
const event = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8'))
const agents = env.INPUT_AGENTS ? [`--agent=${env.INPUT_AGENTS}`] : []
const failOn = `--fail-on=${env.INPUT_FAIL_ON}`

function annotate(level, text) {
  console.log(`::${level} title=Foreword::${text.replace(/[%\r\n]/g, encodeURIComponent)}`)
}

/** Throws Foreword's own line if it cannot answer. Findings are an answer. */
function foreword(command, ...args) {
  const all = [CLI, command, '--no-personal', ...agents, ...args]
  const { status, stdout, stderr, error } = spawnSync(process.execPath, all, {
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  })
  if (status !== 0 && !(status === 1 && stdout))
    throw new Error(error?.message ?? (stderr.trim().replace(/^foreword: /, '') || 'Foreword was stopped.'))
  return { status, stdout }
}

function checkAll() {
  process.stdout.write(foreword('check', '--format=github').stdout)
  const { status, stdout } = foreword('check', failOn)
  // Indented, it is a block of code whatever it holds.
  appendFileSync(env.GITHUB_STEP_SUMMARY, `### Foreword\n\n${stdout.replace(/^(?=.)/gm, '    ')}`)
  return status
}

async function checkChange(base) {
  const { status } = foreword('check', `--base=${base}`, failOn)
  process.stdout.write(foreword('diff', '--format=github', '--', base).stdout)
  const report = foreword('diff', '--format=markdown', '--', base).stdout
  appendFileSync(env.GITHUB_STEP_SUMMARY, report)
  if (event.pull_request && env.INPUT_COMMENT === 'true') await comment(report)
  return status
}

async function comment(report) {
  try {
    await keepComment({
      api: env.GITHUB_API_URL,
      repository: env.GITHUB_REPOSITORY,
      number: event.pull_request.number,
      token,
      key: [env.INPUT_WORKING_DIRECTORY, env.INPUT_AGENTS].join(' ').trim(),
      report,
      // A change with no effect is told in one line.
      isNews: report.trim().includes('\n'),
    })
  } catch (error) {
    annotate('notice', `The comment was not written: ${error.message} The report is in the job's summary.`)
  }
}

try {
  if (!['true', 'false'].includes(env.INPUT_COMMENT)) throw new Error('`comment` must be true or false.')
  // The branch, not the event's commit of it: what is checked out is merged with a later one if the branch has moved.
  const target = event.pull_request && `origin/${event.pull_request.base.ref}`
  const base = env.INPUT_BASE || target || event.merge_group?.base_sha
  process.exitCode = base ? await checkChange(base) : checkAll()
} catch (error) {
  annotate('error', error.message)
  process.exitCode = 2
}
