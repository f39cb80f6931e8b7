import { setImmediate } from 'node:timers/promises'

// A save waits for the disk dozens of times, and each wait lasts at least one slice.
const SLICE_MILLISECONDS = 2

let sliceStart = 0

/** Await it in each round of a long loop, so that the thread answers calls and keeps its lock fresh. */
export async function breathe(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MILLISECONDS) return
  await setImmediate()
  sliceStart = performance.now()
}
