import { setImmediate } from 'node:timers/promises'
import type { Progress, Task } from '../../core'
import { NO_CALLER } from './caller'

// A save waits for the disk about a hundred times, and each wait lasts at least one slice.
const SLICE_MILLISECONDS = 1
const PROGRESS_MILLISECONDS = 100

// Tasks take turns, so that a call waits for one slice however many of them there are.
let lastTurn = Promise.resolve()

/** Runs a task a slice at a time, so that other calls, and a request to cancel, are answered in between. */
export async function inSlices<Result>(
  task: Task<Result>,
  caller = NO_CALLER,
  milliseconds = SLICE_MILLISECONDS,
): Promise<Result> {
  let progress: Progress | undefined
  let toldAt = performance.now()
  for (;;) {
    await (lastTurn = lastTurn.then(() => setImmediate()))
    // So that its `finally` blocks close what it has open.
    if (caller.signal.aborted) task.return(undefined as never)
    caller.signal.throwIfAborted()
    const end = performance.now() + milliseconds
    do {
      const { done, value } = task.next()
      if (done) return value
      progress = value ?? progress
    } while (performance.now() < end)

    if (progress && end - toldAt >= PROGRESS_MILLISECONDS) {
      caller.progress(progress)
      toldAt = end
    }
  }
}
