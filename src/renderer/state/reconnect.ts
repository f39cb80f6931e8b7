// A restarted server has a new token, and perhaps a new port.
import type { Draft } from '../../shared/editor'
import { setAddressToken } from './route'
import { drafts } from './tabs'
import { post, useConnection } from './web-bridge'

const PATIENCE_MILLISECONDS = 10_000
const NO_ANSWER = 'Foreword does not answer at that address. Check that it is running, and copy the whole address.'
/** The name of the window through which drafts are handed over. */
const HANDOVER = 'foreword-handover'

/** True once the page is on its way to a server that has its drafts. */
export let isHandedOver = false

export async function reconnect(typed: string): Promise<void> {
  const [address] = /http:\/\/(127\.0\.0\.1|localhost|\[::1\])(:\d+)?\/\?token=[\w-]+/.exec(typed) ?? []
  if (!address) throw new Error('Paste the whole address that `foreword serve` printed, token included.')
  const { origin, searchParams } = new URL(address)
  const token = searchParams.get('token') ?? ''
  if (origin !== location.origin) return moveTo(address, token)
  if (!(await post(token, 'app.refresh', null)).ok) throw new Error(NO_ANSWER)
  setAddressToken(token)
  useConnection.setState({ token })
}

/** A page may call only its own port. So a page of the new server is opened, to store the drafts before this one goes there. */
async function moveTo(address: string, token: string): Promise<void> {
  const other = open(address, HANDOVER)
  if (!other) throw new Error('The browser did not allow a new tab. Allow pop-ups for this page, and try again.')
  const { origin } = new URL(address)
  const waiting = drafts.withWaiting()
  const listening = new AbortController()
  try {
    await new Promise<void>((resolve, reject) => {
      setTimeout(() => reject(new Error(NO_ANSWER)), PATIENCE_MILLISECONDS)
      function hear(message: MessageEvent<unknown>): void {
        if (message.source !== other || message.origin !== origin) return
        if (message.data === 'ready') other?.postMessage({ token, waiting }, origin)
        else if (message.data === 'kept') resolve()
        else reject(new Error('That server cannot keep your unsaved text either. Copy or download it first.'))
      }
      addEventListener('message', hear, { signal: listening.signal })
    })
  } finally {
    listening.abort()
    other.close()
  }
  for (const draft of waiting) drafts.release(draft)
  isHandedOver = true
  location.replace(address + location.hash)
}

/** The other end of `moveTo`. Only a page that knows the token is heard. */
export function receiveDrafts(): void {
  const opener = window.opener as Window | null
  if (!opener || window.name !== HANDOVER) return
  addEventListener('message', ({ source, origin, data }: MessageEvent<{ token?: string; waiting: Draft[] } | null>) => {
    if (source !== opener || data?.token !== useConnection.getState().token) return
    const keep = async (draft: Draft): Promise<boolean> => (await drafts.put(draft)) || drafts.keepInBrowser(draft)
    void Promise.all(data.waiting.map(keep)).then((kept) =>
      opener.postMessage(kept.every(Boolean) ? 'kept' : 'failed', origin),
    )
  })
  opener.postMessage('ready', '*')
}
