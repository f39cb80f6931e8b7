// The lines of a large file, as ranges of one buffer, so that no line costs memory or a copy.
import fs from 'node:fs'
import type { Task } from '../../../core'

export const MAX_LINE_BYTES = 8 * 1024 * 1024
// Small enough to be still in the processor's cache when it is searched.
const CHUNK_BYTES = 256 * 1024
const NEWLINE = 10

export interface LineVisitor {
  /** The range holds only until the call returns. */
  line(bytes: Buffer, start: number, end: number): void
  oversized(): void
  /** What follows the last line end. It says whether that was a whole line after all. */
  rest(bytes: Buffer, start: number, end: number): boolean
}

export const lineBuffer = (): Buffer => Buffer.allocUnsafeSlow(MAX_LINE_BYTES + CHUNK_BYTES)

/** Visits the lines between two offsets, and returns the offset after the last whole one. */
export function* scanLines(handle: number, buffer: Buffer, from: number, to: number, visit: LineVisitor): Task<number> {
  let [position, done, held, isSkipping] = [from, from, 0, false]
  while (position < to) {
    const length = fs.readSync(handle, buffer, held, Math.min(CHUNK_BYTES, to - position), position)
    if (length === 0) break
    position += length
    const bytes = buffer.subarray(0, held + length)
    let start = 0
    for (let end = bytes.indexOf(NEWLINE, held); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      if (isSkipping || end - start > MAX_LINE_BYTES) visit.oversized()
      else visit.line(bytes, start, end)
      isSkipping = false
      start = end + 1
    }
    if (start > 0) done = position - (bytes.length - start)
    isSkipping ||= bytes.length - start > MAX_LINE_BYTES
    held = isSkipping ? 0 : bytes.length - start
    if (held > 0 && start > 0) buffer.copyWithin(0, start, bytes.length)
    yield
  }
  return held > 0 && visit.rest(buffer, 0, held) ? position : done
}
