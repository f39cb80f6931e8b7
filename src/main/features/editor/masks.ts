import { masked, secretsOf } from '../../../core'
import type { Mask } from '../../../shared/editor'

// A shorter line of a private key gives nothing away, and may well stand elsewhere in the text.
const MIN_LINE_LENGTH = 8

/** One for each line of each credential, the longest first. */
export function masksFor(texts: readonly string[]): Mask[] {
  const masks = new Map<string, string>()
  for (const text of texts) {
    for (const { from, to } of secretsOf(text)) {
      const [first = '', ...rest] = text.slice(from, to).split('\n')
      if (first !== '') masks.set(first, masked(first))
      for (const line of rest) if (line.length >= MIN_LINE_LENGTH) masks.set(line, '…')
    }
  }
  return [...masks].map(([value, shown]) => ({ value, shown })).sort((a, b) => b.value.length - a.value.length)
}
