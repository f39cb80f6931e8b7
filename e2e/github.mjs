// Enough of GitHub to run action.yml: its API for comments, on loopback, and a runner of composite steps.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join, resolve } from 'node:path'
import { json, text } from 'node:stream/consumers'
import { parse } from 'yaml'

const ROOT = join(import.meta.dirname, '..')
export const ACTION = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'))

const PERSON = { login: 'maintainer', type: 'User' }
const BOT = { login: 'github-actions[bot]', type: 'Bot' }

/** The comments of pull request 7 of `team/app`. The tokens are `job`, `person` and `fork`, which only reads. */
export async function mockApi() {
  const [comments, writes] = [[], []]
  async function answer(request) {
    const { method, headers } = request
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1')
    const token = headers.authorization.replace('Bearer ', '')
    if (pathname === '/user') return token === 'person' ? [200, PERSON] : [403, {}]
    const isList = pathname === '/repos/team/app/issues/7/comments'
    const [page, size] = ['page', 'per_page'].map((name) => Number(searchParams.get(name)))
    if (isList && method === 'GET') return [200, comments.slice((page - 1) * size, page * size)]
    if (token === 'fork') return [403, {}]
    const { body } = await json(request)
    writes.push(method)
    if (isList && method === 'POST')
      return [201, comments.push({ id: comments.length, user: token === 'person' ? PERSON : BOT, body })]
    const comment = comments.find(({ id }) => pathname === `/repos/team/app/issues/comments/${id}`)
    return comment && method === 'PATCH' ? [200, Object.assign(comment, { body })] : [404, {}]
  }
  const server = createServer(async (request, response) => {
    const [status, value] = await answer(request)
    response.writeHead(status).end(JSON.stringify(value))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { url: `http://127.0.0.1:${server.address().port}`, comments, writes, close: () => server.close() }
}

/** Runs the action's steps in turn, as a runner does, until one fails. */
export async function runAction({ workspace, env, inputs }) {
  const given = { token: 'job', ...inputs }
  const filled = (value) =>
    value.replace(/\$\{\{ inputs\.([\w-]+) \}\}/g, (_, name) => given[name] ?? ACTION.inputs[name].default ?? '')
  let log = ''
  for (const step of ACTION.runs.steps) {
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, filled(value)]))
    const child = spawn('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
      cwd: resolve(workspace, filled(step['working-directory'] ?? '.')),
      env: { ...env, ...own, GITHUB_ACTION_PATH: ROOT },
    })
    const [[status], ...output] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
    log += output.join('')
    if (status !== 0) return { status, log }
  }
  return { status: 0, log }
}
