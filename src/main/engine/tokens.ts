import type { CountTokens } from '../../core/preview/cost'

// The tokenizer takes quadratic time on one long word, so text goes in by chunks. Huge texts are sampled.
const CHUNK_LENGTH = 4096
const MAX_CHUNKS = 64
const MAX_REMEMBERED_LENGTH = 4_000_000

/** Loads the tokenizer, which takes many times Node's own start. Counts are estimates: each model has its own. */
export async function loadTokenCounter(): Promise<CountTokens> {
  const { countTokens } = await import('gpt-tokenizer/encoding/o200k_base')
  const options = { disallowedSpecial: new Set<string>() }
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
      counts.set(structuredClone(chunk), (tokens = countTokens(chunk, options)))
    }
    return tokens
  }

  return (text) => {
    const stride = Math.max(CHUNK_LENGTH, Math.ceil(text.length / MAX_CHUNKS))
    let [tokens, sampled] = [0, 0]
    for (let at = 0; at < text.length; at += stride) {
      const chunk = text.slice(at, at + CHUNK_LENGTH)
      tokens += countChunk(chunk)
      sampled += chunk.length
    }
    return sampled === 0 ? 0 : Math.round((tokens * text.length) / sampled)
  }
}
