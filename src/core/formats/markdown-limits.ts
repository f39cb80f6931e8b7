// Foreword's own limits on Markdown, which keep a hostile file from taking its time or memory.

export const MAX_DEPTH = 100
export const MAX_BLOCKS = 100_000
export const MAX_PARSED_LENGTH = 1_000_000
export const MAX_PARSED_LINES = 100_000

export type Limit = 'too-deep' | 'too-many-blocks'

/** Thrown to stop a parse midway. */
export class OverLimit extends Error {
  constructor(readonly limit: Limit) {
    super(limit)
  }
}

/** The result of a parse, or the limit that stopped it. */
export function withinLimits<T>(parse: () => T): T | Limit {
  try {
    return parse()
  } catch (error) {
    if (error instanceof OverLimit) return error.limit
    throw error
  }
}

/** All of a text of any ordinary size; of a huge one, the start. */
export function parsedPart(text: string): string {
  const start = text.slice(0, MAX_PARSED_LENGTH)
  const lineEnd = /\r\n?|\n/g
  for (let lines = 1; lineEnd.test(start); lines++) {
    if (lines === MAX_PARSED_LINES) return start.slice(0, lineEnd.lastIndex)
  }
  return start
}

// Each quote or list item round a line takes at least one column at its start, and a tab fills at most four.
const LONG_PREFIX = new RegExp(`^[ \\t>*+\\-.)\\d]{${MAX_DEPTH / 4}}`, 'm')

/** A quick test that passes nearly all real files. Only a parse can tell about the rest, as code does not nest. */
export function mayBeTooDeep(text: string): boolean {
  if (LONG_PREFIX.test(text)) return true
  let marks = 0
  for (const [found] of text.matchAll(/[[*_]|\n[ \t\r]*\n/g)) {
    marks = found.length === 1 ? marks + 1 : 0
    if (marks > MAX_DEPTH) return true
  }
  return false
}
