// Typed calls and events over a door's bridge, with progress and Cancel.
import type { StoreApi } from 'zustand'
import type { AppEvent, Bridge, CallName, Events, Input, Output } from '../../shared/api'
import { cancelledError } from '../ui/cancelled'
import { isPlan, PendingCalls, type SlowCall } from './pending-calls'

/** The engine's error for a call that `app.cancel` has stopped. */
const CANCELLED = 'Cancelled.'

interface CallOptions {
  /** Asks the engine to stop. The call then fails as cancelled, unless it has finished or returns what it has. */
  signal?: AbortSignal
  /** Keeps the call out of the shared progress indicator. */
  showsOwnProgress?: boolean
}

export interface Client {
  call: <Name extends CallName>(name: Name, input: Input<Name>, options?: CallOptions) => Promise<Output<Name>>
  /** Returns a function that stops listening. */
  on: <Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void) => () => void
  slowCalls: StoreApi<SlowCall[]>
}

export function createClient(bridge: Bridge): Client {
  const listeners = new Set<(event: AppEvent) => void>()
  const pending = new PendingCalls()
  // Every window hears every event, so the ids of one must differ from those of all others.
  const pageId = Math.random().toString(36).slice(2)
  let callCount = 0

  const on: Client['on'] = (name, listener) => {
    const filtered = (event: AppEvent): void => {
      if (event.name === name) listener(event.payload as Events[typeof name])
    }
    listeners.add(filtered)
    return () => listeners.delete(filtered)
  }

  const call: Client['call'] = async (name, input, { signal, showsOwnProgress } = {}) => {
    if (signal?.aborted) throw cancelledError()
    const request = `${pageId}-${++callCount}`
    let wasCancelled = false
    function cancel(): void {
      if (wasCancelled) return
      wasCancelled = true
      pending.update(request, { isCancelling: true })
      void bridge.call('app.cancel', { request })
    }

    signal?.addEventListener('abort', cancel)
    if (!showsOwnProgress) pending.add({ request, name, cancel })
    try {
      const reply = await bridge.call(name, input, request)
      // A plan that beat its cancel is not wanted. Any other call may have written, so its outcome is told.
      if (wasCancelled && isPlan(name)) throw cancelledError()
      if (!reply.ok && reply.error === CANCELLED) throw cancelledError()
      if (!reply.ok) throw new Error(reply.error)
      return reply.value as Output<typeof name>
    } finally {
      signal?.removeEventListener('abort', cancel)
      pending.remove(request)
    }
  }

  bridge.listen((event) => listeners.forEach((listener) => listener(event)))
  on('app.progress', ({ request, ...progress }) => pending.update(request, { progress }))
  return { call, on, slowCalls: pending.slow }
}
