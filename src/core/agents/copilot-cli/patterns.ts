import { globMatcher } from '../../formats/glob'

/**
 * Tries a pattern on the path from the root and on the file name alone. Either will do, also after a `!`, so `!*.js`
 * matches `src/a.js`.
 */
export function matchesPattern(pattern: string, slashedPath: string): boolean {
  const body = pattern.replace(/^!+/, '')
  const isNegated = (pattern.length - body.length) % 2 === 1
  // Unlike picomatch, Copilot CLI has no groups, and opens braces that hold a single choice.
  const glob = body.replace(/[()|"]/g, '\\$&').replace(/\{([^{},]*)\}/g, '$1')
  const matches = globMatcher(glob, { nonegate: true, posix: true, strictSlashes: true })
  return [slashedPath, slashedPath.slice(slashedPath.lastIndexOf('/') + 1)].some((at) => matches(at) !== isNegated)
}
