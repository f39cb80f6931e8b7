import { setImmediate } from 'node:timers/promises'
import type { Progress, Task } from '../../core'

// A save waits for the disk about a hundred times, and each wait lasts at least one slice.
const SLICE_MILLISECONDS = 1

// Pieces of work take turns, so that a call waits for one slice however many of them there are.
let lastTurn = Promise.resolve()

/** Does long work a slice at a time, so that calls from the window are answered in between. */
export async function inSlices<Result>(work: Task<Result>, signal?: AbortSignal): Promise<Result> {
  for (;;) {
    await (lastTurn = lastTurn.then(() => setImmediate()))
    signal?.throwIfAborted()
    const { done, value } = advance(work, SLICE_MILLISECONDS)
    if (done) return value
  }
}

/** Runs work until it is done, or pauses after the given time. */
export function advance<Result>(work: Task<Result>, milliseconds: number): IteratorResult<Progress | void, Result> {
  const end = performance.now() + milliseconds
  for (;;) {
    const step = work.next()
    if (step.done || performance.now() >= end) return step
  }
}
