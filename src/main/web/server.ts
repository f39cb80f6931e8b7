import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { serve } from '@hono/node-server'
import { Hono, type Context } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { streamSSE } from 'hono/streaming'
import { InputError } from '../../core'
import { REQUEST_HEADER } from '../../shared/channels'
import type { Services } from '../engine/services'
import { pageResponse } from '../platform/page'

// A draft and its base, each of the largest size and escaped.
const MAX_BODY_BYTES = 64 * 1024 * 1024

/** Why a request is refused, if it is. */
function refusal({ req }: Context, token: string): [message: string, status: 401 | 403] | undefined {
  // Any port, because a forwarded one may differ from ours.
  const host = req.header('Host') ?? ''
  if (!/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(host)) return ['Foreword answers only to localhost.', 403]
  const origin = req.header('Origin')
  if (origin !== undefined && origin !== `http://${host}`) return ['Foreword answers only its own page.', 403]

  // The app's scripts and fonts are the same for everyone. A cookie could guard them, but would go to every local port.
  if (req.path.startsWith('/assets/')) return undefined
  const given = Buffer.from(req.header('Authorization')?.replace(/^Bearer /, '') ?? req.query('token') ?? '')
  const isValid = given.length === token.length && timingSafeEqual(given, Buffer.from(token))
  return isValid ? undefined : ['Open the address that `foreword serve` printed, token included.', 401]
}

function routes(services: Services, token: string): Hono {
  return new Hono()
    .use(async (context, next) => {
      const refused = refusal(context, token)
      return refused ? context.text(...refused) : next()
    })
    .post('/api/:name', bodyLimit({ maxSize: MAX_BODY_BYTES }), async (context) => {
      const input: unknown = await context.req.json().catch(() => undefined)
      const reply = await services.call(context.req.param('name'), input, context.req.header(REQUEST_HEADER))
      return context.json(reply)
    })
    .get('/events', (context) =>
      streamSSE(context, async (stream) => {
        const stop = services.listen((event) => void stream.writeSSE({ data: JSON.stringify(event) }))
        await stream.write(': listening\n\n')
        await new Promise<void>((resolve) => stream.onAbort(resolve))
        stop()
      }),
    )
    .get('*', ({ req }) => pageResponse(req.path))
}

/** Serves the app on loopback, and returns its address, token included. */
export async function startServer(services: Services, port: number): Promise<string> {
  const token = randomBytes(24).toString('base64url')
  const server = serve({ fetch: routes(services, token).fetch, hostname: '127.0.0.1', port })
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${error.code})`
    throw new InputError(`Port ${port} ${cause}. Choose another, or leave out --port.`)
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`
}
