// Serves the repositories below a folder on loopback, through git's own HTTP program, and can be told to misbehave.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:http'

/** Set `mood` to `refuse`, `hang` or `die`, or `login` to the `user:password` that it should ask for. */
export async function serveGit(root) {
  const sockets = new Set()
  const state = { mood: undefined, login: undefined, requests: 0, connections: () => sockets.size }
  const server = createServer((request, response) => {
    state.requests++
    if (state.mood === 'hang') return
    if (state.mood === 'refuse') return response.writeHead(403).end()
    if (state.login && request.headers.authorization !== `Basic ${btoa(state.login)}`)
      return response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end()
    answer(root, request, response, state.mood === 'die')
  })
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  function close() {
    server.close()
    server.closeAllConnections()
  }
  return Object.assign(state, { url: `http://127.0.0.1:${server.address().port}`, close })
}

function answer(root, request, response, dies) {
  const [path, query = ''] = request.url.split('?')
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
    PATH_INFO: path.replace('.git/', '/'),
    QUERY_STRING: query,
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'] ?? '',
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'] ?? '',
  }
  const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] })
  request.pipe(backend.stdin.on('error', () => undefined))
  const chunks = []
  backend.stdout.on('data', (chunk) => chunks.push(chunk))
  backend.on('close', () => {
    const all = Buffer.concat(chunks)
    const end = all.indexOf('\r\n\r\n')
    const lines = all.subarray(0, end).toString().split('\r\n')
    const headers = Object.fromEntries(lines.map((line) => line.split(': ')))
    const body = all.subarray(end + 4)
    response.writeHead(parseInt(headers.Status ?? '200'), headers)
    if (dies && body.includes('PACK')) response.write(body.subarray(0, -100), () => response.destroy())
    else response.end(body)
  })
}
