import { parse, printParseErrorCode, type ParseError, type ParseOptions } from 'jsonc-parser'
import type { Parsed } from './parsed'

/** JSON with comments. */
export function parseJsonc(text: string, options: ParseOptions = {}): Parsed<unknown> {
  if (text.startsWith('\uFEFF')) return { error: 'it starts with a byte-order mark' }
  const errors: ParseError[] = []
  try {
    const value: unknown = parse(text, errors, options)
    const [first] = errors
    if (!first) return { value }
    const what = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&')
    return { error: `${what.toLowerCase()} at line ${text.slice(0, first.offset).split('\n').length}` }
  } catch {
    return { error: 'it is nested too deeply' }
  }
}
