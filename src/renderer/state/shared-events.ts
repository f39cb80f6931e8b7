import type { AppEvent } from '../../shared/api'

export type StreamNews = 'open' | 'lost' | AppEvent

/**
 * Hears the server's events, until the returned function is called. A browser allows six connections to one server,
 * and a stream holds one for good. So only the tab that has the lock opens one, and it passes on what it hears.
 */
export function hearEvents(token: string, hear: (news: StreamNews) => void): () => void {
  const name = `events:${token}`
  const channel = new BroadcastChannel(name)
  const stopping = new AbortController()
  /** Known only in the tab that has the stream. */
  let state: 'open' | 'lost' | undefined

  function tell(news: StreamNews): void {
    if (typeof news === 'string') state = news
    channel.postMessage(news)
    hear(news)
  }
  function lead(): Promise<void> {
    const stream = new EventSource(`/events?token=${encodeURIComponent(token)}`)
    stream.onopen = () => tell('open')
    stream.onerror = () => tell('lost')
    stream.onmessage = ({ data }: MessageEvent<string>) => tell(JSON.parse(data) as AppEvent)
    return new Promise((resolve) => stopping.signal.addEventListener('abort', () => resolve(stream.close())))
  }

  channel.onmessage = ({ data }: MessageEvent<StreamNews | 'joined'>) => {
    if (data !== 'joined') hear(data)
    else if (state) channel.postMessage(state)
  }
  channel.postMessage('joined')
  // A browser that is set to keep no site data has no locks either.
  navigator.locks
    .request(name, { signal: stopping.signal }, lead)
    .catch(() => (stopping.signal.aborted ? undefined : lead()))
  return () => {
    stopping.abort()
    channel.close()
  }
}
