import { setImmediate } from 'node:timers/promises'
import type { Pausable } from '../../core/pausable'

const SLICE_MILLISECONDS = 8

/** Does long work a slice at a time, so that calls from the window are answered in between. */
export async function inSlices<Result>(work: Pausable<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    await setImmediate()
    signal?.throwIfAborted()
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end;) {
      const { done, value } = work.next()
      if (done) return value
    }
  }
}
