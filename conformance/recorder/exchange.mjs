// The first process in the namespaces. It plays the model for one start of an agent, and its exit ends the agent.
// Stdin has the plan, `{ command, cwd, env, terminal, endpoint, replies, otherwise, lastOutput, untilExit }`.
// Stdout gets `{ requests, output }`.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { networkInterfaces } from 'node:os'
import { json } from 'node:stream/consumers'
import { stripVTControlCharacters } from 'node:util'
import { MOCK } from './mock-model.mjs'

const PATIENCE_SECONDS = 180

const {
  command,
  cwd,
  env,
  terminal,
  endpoint,
  replies,
  otherwise,
  lastOutput = '',
  untilExit,
} = await json(process.stdin)
const requests = []
let output = ''
let finished = false

function fail(reason) {
  if (finished) return
  const tail = stripVTControlCharacters(output).trim().slice(-600)
  console.error(`${reason}\n${tail.replace(/(?!\n)\p{Cc}/gu, ' ')}`)
  process.exit(1)
}

function finish() {
  finished = true
  process.stdout.write(JSON.stringify({ requests, output }), () => process.exit(0))
}

/** The request after the last reply is all that is needed, so it is never answered, unless `otherwise` says how. */
function finishIfComplete() {
  if (!finished && !otherwise && requests.length > replies.length && output.includes(lastOutput)) finish()
}

async function answer(request, response) {
  if (!new URL(request.url, MOCK).pathname.endsWith(endpoint)) return response.writeHead(404).end()
  const body = await json(request)
  const reply = replies[requests.length] ?? otherwise
  requests.push(body)
  if (reply) response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply)
  finishIfComplete()
}

function inTerminal(words) {
  const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ')
  return ['script', '--quiet', '--command', `stty rows 50 columns 160 && ${quoted}`, '/dev/null']
}

if (Object.keys(networkInterfaces()).join() !== 'lo') fail('Loopback is not the only network, so no agent was started.')
await once(createServer(answer).listen(MOCK.port, MOCK.hostname), 'listening')

const [program, ...args] = terminal ? inTerminal(command) : command
const agent = spawn(program, args, { cwd, env, stdio: [terminal ? 'pipe' : 'ignore', 'pipe', 'pipe'] })
for (const stream of [agent.stdout, agent.stderr])
  stream.setEncoding('utf8').on('data', (chunk) => {
    output += chunk
    finishIfComplete()
  })
const progress = () => `It had sent ${requests.length} of ${replies.length + 1} requests.`
agent.on('error', (error) => fail(`\`${program}\` did not start: ${error.message}`))
agent.on('close', (status, signal) => {
  if (untilExit && status === 0) finish()
  else fail(`The agent ended with ${signal ?? `status ${status}`}. ${progress()}`)
})
setTimeout(
  () => fail(`The agent was stopped after ${PATIENCE_SECONDS} seconds. ${progress()}`),
  PATIENCE_SECONDS * 1000,
)
