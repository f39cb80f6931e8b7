import { create } from 'zustand'
import type { AppEvent, Bridge, Reply } from '../../shared/api'
import { REQUEST_HEADER } from '../../shared/channels'
import { hearEvents, type StreamNews } from './shared-events'

const STALE_EVENTS = ['preview.stale', 'projects.changed', 'history.changed'] as const
export const GONE = 'The server has stopped. Run `foreword serve` again, and reconnect.'
const CONNECTING_MILLISECONDS = 1000

/** Changing the token makes the page talk to a restarted server on the same port. */
export const useConnection = create(() => ({
  token: new URLSearchParams(location.search).get('token') ?? '',
  isLost: false,
}))

export async function post(token: string, name: string, input: unknown, request?: string): Promise<Reply> {
  const headers = new Headers({ Authorization: `Bearer ${token}` })
  if (request) headers.set(REQUEST_HEADER, request)
  try {
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
    if (response.ok) return (await response.json()) as Reply
    return { ok: false, error: response.status === 401 ? GONE : await response.text() }
  } catch {
    return { ok: false, error: GONE }
  }
}

/** In a browser, the same calls go over HTTP with the token from the address. */
export function webBridge(): Bridge {
  let listener: ((event: AppEvent) => void) | undefined
  let connected: () => void
  const connecting = new Promise<void>((resolve) => {
    connected = resolve
    setTimeout(resolve, CONNECTING_MILLISECONDS)
  })
  function hear(news: StreamNews): void {
    if (typeof news !== 'string') return listener?.(news)
    connected()
    useConnection.setState({ isLost: news === 'lost' })
    // Whatever changed before the stream was open went unheard.
    if (news === 'open') for (const name of STALE_EVENTS) listener?.({ name, payload: null })
  }
  let stop = hearEvents(useConnection.getState().token, hear)
  useConnection.subscribe(({ token }, before) => {
    if (token === before.token) return
    stop()
    stop = hearEvents(token, hear)
  })
  return {
    async call(name, input, request) {
      // The events that a call causes would otherwise go unheard.
      await connecting
      return post(useConnection.getState().token, name, input, request)
    },
    listen: (each) => void (listener = each),
  }
}
