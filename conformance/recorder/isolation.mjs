// Every start of an agent gets namespaces of its own: a network with only loopback, and a process tree that ends with it.
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

const UNSHARE = ['--map-root-user', '--net', '--pid', '--mount-proc', '--fork', '--kill-child']
const AFTER_LOOPBACK_IS_UP = ['sh', '-c', 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', 'sh']
const isolated = (...command) => [...UNSHARE, ...AFTER_LOOPBACK_IS_UP, ...command]

export function requireIsolation() {
  const { status, stderr, error } = spawnSync('unshare', isolated('true'), { encoding: 'utf8' })
  if (status !== 0)
    throw new Error(
      'The recorder runs an agent only where loopback is its only network, and could not set that up: ' +
        `${error?.message ?? stderr.trim()}\nIt needs Linux with user namespaces allowed, \`unshare\` and \`ip\`.`,
    )
}

/** Carries out a plan (see exchange.mjs) in new namespaces. Resolves to `{ requests, output }`. */
export async function exchangeInIsolation(plan) {
  const child = spawn('unshare', isolated(process.execPath, join(import.meta.dirname, 'exchange.mjs')))
  const end = () => child.kill('SIGKILL')
  process.on('exit', end)
  child.stdin.end(JSON.stringify(plan))
  const [result, complaint, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  process.off('exit', end)
  if (status !== 0) throw new Error(complaint.trim() || `The isolated run ended with status ${status}.`)
  return JSON.parse(result)
}
