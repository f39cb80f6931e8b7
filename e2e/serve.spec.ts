import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { request } from 'node:http'
import { CLI, environmentOf, startServer } from './doors.mjs'
import { expect, test } from './fixtures'

async function send(url, options = {}, body) {
  const [response] = await once(request(url, options).end(body), 'response')
  response.destroy()
  return response
}

test('serve needs its token, and refuses a foreign Host or Origin', async ({ sandbox, foreword }) => {
  const { address, close } = await startServer(sandbox)
  try {
    const { origin, port, search } = new URL(address)
    const status = async (...args) => (await send(...args)).statusCode
    expect(origin).toBe(`http://127.0.0.1:${port}`)
    expect((await send(address)).headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';")
    for (const path of ['/', '/events', '/?token=wrong']) expect(await status(origin + path)).toBe(401)
    expect(await status(`${origin}/api/app.start`, { method: 'POST' }, 'null')).toBe(401)
    expect(await status(`${origin}/api/app.start${search}`, { method: 'POST' }, 'null')).toBe(200)
    expect(await status(address, { headers: { Host: `example.com:${port}` } })).toBe(403)
    expect(await status(address, { headers: { Origin: 'http://localhost:1' } })).toBe(403)
    expect(await status(address, { headers: { Host: 'localhost:9000', Origin: 'http://localhost:9000' } })).toBe(200)
    expect(await status(`${origin}/assets/..%2f..%2fmain/cli.js`)).toBe(404)
    expect(foreword(['serve', '--port', port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is in use'),
    })
  } finally {
    await close()
  }
})

test('with no display, a bare foreword says so in one line and serves', async ({ sandbox }) => {
  test.skip(process.platform !== 'linux', 'Other systems always have a display.')
  const child = spawn(process.execPath, [CLI], { env: { ...environmentOf(sandbox), DISPLAY: '', WAYLAND_DISPLAY: '' } })
  try {
    const [[note], [line]] = await Promise.all([once(child.stderr, 'data'), once(child.stdout, 'data')])
    expect(note.toString()).toMatch(/^foreword: There is no display[^\n]*\n$/)
    expect((await send(/http\S+/.exec(line)[0])).statusCode).toBe(200)
  } finally {
    child.kill()
  }
})
