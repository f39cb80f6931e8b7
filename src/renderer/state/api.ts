import type { AppEvent, Bridge, CallName, Events, Input, Output, Reply } from '../../shared/api'

const STALE_EVENTS = ['preview.stale', 'projects.changed', 'history.changed'] as const

/** In a browser, the same calls go over HTTP with the token from the address. */
function webBridge(): Bridge {
  const token = new URLSearchParams(location.search).get('token') ?? ''
  const gone = 'The server has stopped. Run `foreword serve` again, and open the address that it prints.'
  return {
    async call(name, input) {
      const request = { method: 'POST', headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(input) }
      const response = await fetch(`/api/${name}`, request).catch(() => undefined)
      if (!response) return { ok: false, error: gone }
      return response.ok ? ((await response.json()) as Reply) : { ok: false, error: await response.text() }
    },
    listen(listener) {
      const stream = new EventSource(`/events?token=${encodeURIComponent(token)}`)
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

const bridge = (window as { foreword?: Bridge }).foreword ?? webBridge()
const listeners = new Set<(event: AppEvent) => void>()
bridge.listen((event) => listeners.forEach((listener) => listener(event)))

export async function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  const reply = await bridge.call(name, input)
  if (!reply.ok) throw new Error(reply.error)
  return reply.value as Output<Name>
}

/** Returns a function that stops listening. */
export function on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const filtered = (event: AppEvent): void => {
    if (event.name === name) listener(event.payload as Events[Name])
  }
  listeners.add(filtered)
  return () => listeners.delete(filtered)
}

export function pathOfDropped(file: File): string | undefined {
  return bridge.pathOf?.(file) || undefined
}

/** Puts a fault of the page in the log file. */
export function reportFault(fault: unknown): void {
  void bridge.call('app.log', { text: String(fault instanceof Error ? fault.stack : fault).slice(0, 10_000) })
}
