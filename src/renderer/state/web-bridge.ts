import type { AppEvent, Bridge, Reply } from '../../shared/api'
import { REQUEST_HEADER } from '../../shared/channels'

const STALE_EVENTS = ['preview.stale', 'projects.changed', 'history.changed'] as const

/** In a browser, the same calls go over HTTP with the token from the address. */
export function webBridge(): Bridge {
  const token = new URLSearchParams(location.search).get('token') ?? ''
  const gone = 'The server has stopped. Run `foreword serve` again, and open the address that it prints.'
  const stream = new EventSource(`/events?token=${encodeURIComponent(token)}`)
  const connecting = new Promise((resolve) => {
    stream.addEventListener('open', resolve)
    stream.addEventListener('error', resolve)
  })
  return {
    async call(name, input, request) {
      // The events that a call causes would otherwise go unheard.
      await connecting
      const headers = new Headers({ Authorization: `Bearer ${token}` })
      if (request) headers.set(REQUEST_HEADER, request)
      const body = JSON.stringify(input)
      const response = await fetch(`/api/${name}`, { method: 'POST', headers, body }).catch(() => undefined)
      if (!response) return { ok: false, error: gone }
      return response.ok ? ((await response.json()) as Reply) : { ok: false, error: await response.text() }
    },
    listen(listener) {
      stream.onmessage = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as AppEvent)
      // Whatever changed before the stream was open went unheard.
      stream.onopen = () => STALE_EVENTS.forEach((name) => listener({ name, payload: null }))
      stream.onerror = () => {
        const text = 'The connection to Foreword is lost, so this page may be out of date.'
        listener({ name: 'app.notice', payload: { text } })
      }
    },
  }
}
