import picomatch, { type PicomatchOptions } from 'picomatch'

// A pattern becomes a regular expression, whose backtracking grows with each wildcard.
const MAX_PATTERN_LENGTH = 1024
const MAX_WILDCARDS = 8
const MAX_COMPILED = 5000

// Every folder and every read tries the same patterns again.
const compiled = new Map<string, (slashedPath: string) => boolean>()

/** Whether Foreword declines to run a pattern. It then matches nothing. */
export function isTooComplex(pattern: string): boolean {
  const alternatives = pattern.split(/[{},]/)
  return (
    pattern.length > MAX_PATTERN_LENGTH || alternatives.some((part) => part.split(/\*+/).length > MAX_WILDCARDS + 1)
  )
}

/** A test for paths written with `/`. Wildcards match names that start with a dot unless `dot` is false. */
export function globMatcher(pattern: string, options: PicomatchOptions = {}): (slashedPath: string) => boolean {
  if (pattern === '' || isTooComplex(pattern)) return () => false
  const key = `${JSON.stringify(options)}${pattern}`
  if (compiled.size >= MAX_COMPILED) compiled.clear()
  const matches = compiled.get(key) ?? picomatch(pattern, { dot: true, noextglob: true, windows: false, ...options })
  compiled.set(key, matches)
  return (slashedPath) => matches(slashedPath)
}

/** Splits a list of patterns at the commas that lie outside braces, and drops blank ones. */
export function splitPatterns(patterns: string): string[] {
  const parts = ['']
  let depth = 0
  for (const piece of patterns.split(/([{},])/)) {
    if (piece === '{') depth++
    if (piece === '}') depth = Math.max(0, depth - 1)
    if (piece === ',' && depth === 0) parts.push('')
    else parts[parts.length - 1] += piece
  }
  return parts.map((part) => part.trim()).filter(Boolean)
}
