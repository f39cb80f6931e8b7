import type { CountTokens } from '../../core'

// Text goes in by chunks, whose counts are remembered. Huge texts are sampled.
const CHUNK_LENGTH = 4096
const MAX_CHUNKS = 64
const LINES_PER_CHUNK = 32
// No token spans these points, so a cut there leaves the count as it is.
const LINE_END = /\n(?=[^\s/]|[ \t]+\S)/g
const UP_TO_LAST_WORD = /^[^]*\S(?= )/
const MAX_REMEMBERED_LENGTH = 4_000_000

let loading: Promise<CountTokens> | undefined

/** This thread's counter. */
export function tokenCounter(): Promise<CountTokens> {
  return (loading ??= loadTokenCounter())
}

/** Loads the vocabulary, which a plain preview does without. Counts are estimates: each model has its own. */
export async function loadTokenCounter(): Promise<CountTokens> {
  const { countTokens } = await import('./o200k')
  // By chunk, so that agents which cut a file differently, and edits near its end, share most of the work.
  const counts = new Map<string, number>()
  let rememberedLength = 0

  function countChunk(chunk: string): number {
    let tokens = counts.get(chunk)
    if (tokens === undefined) {
      if ((rememberedLength += chunk.length) > MAX_REMEMBERED_LENGTH) {
        counts.clear()
        rememberedLength = 0
      }
      // A copy, since a slice would keep the whole of a large text alive.
      counts.set(structuredClone(chunk), (tokens = countTokens(chunk)))
    }
    return tokens
  }

  return (text) => {
    let tokens = 0
    if (text.length <= CHUNK_LENGTH * MAX_CHUNKS) {
      for (let at = 0; at < text.length;) {
        const chunk = firstChunk(text.slice(at, at + CHUNK_LENGTH))
        tokens += countChunk(chunk)
        at += chunk.length
      }
      return tokens
    }
    const stride = Math.floor(text.length / MAX_CHUNKS)
    for (let sample = 0; sample < MAX_CHUNKS; sample++)
      tokens += countChunk(text.slice(sample * stride, sample * stride + CHUNK_LENGTH))
    // An edit shifts every sample. The rate is rounded so that this does not drown the edit itself.
    return Math.round(text.length * Number((tokens / (CHUNK_LENGTH * MAX_CHUNKS)).toPrecision(2)))
  }
}

/** Ends at a line that is chosen by its own text, so that the chunks after an edit are those from before it. */
function firstChunk(window: string): string {
  let end = 0
  for (const { index } of window.matchAll(LINE_END)) {
    let hash = 0
    while (end <= index) hash = Math.imul(hash ^ window.charCodeAt(end++), 16_777_619)
    if ((hash >>> 16) % LINES_PER_CHUNK === 0) return window.slice(0, end)
  }
  if (window.length < CHUNK_LENGTH) return window
  return end > 0 ? window.slice(0, end) : (UP_TO_LAST_WORD.exec(window)?.[0] ?? window)
}
