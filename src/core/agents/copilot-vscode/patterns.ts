import { globMatcher } from '../../formats/glob'
import type { SourceFile } from '../../text/source-file'
import { headerOf, textAt } from './front-matter'
import { isClaudeRule } from './places'

/** As the model is told it. */
export function patternOf(file: SourceFile): string | undefined {
  const header = headerOf(file)
  if (!isClaudeRule(file.path)) return textAt(header, 'applyTo')
  const paths = header.fields.get('paths')
  if (paths === undefined) return '**'
  return Array.isArray(paths) ? paths.join(', ') : textAt(header, 'paths')
}

/** Split at the commas outside `{}` and `[]`. */
export function partsOf(pattern = ''): string[] {
  const parts = pattern.match(/(?:\{[^{}]*\}|\[[^[\]]*\]|[^,])+/g) ?? []
  return parts.map((part) => part.trim()).filter(Boolean)
}

export const isAlways = (part: string): boolean => ['*', '**', '**/*'].includes(part)

/** A pattern floats: it is held against the absolute path, from any folder on. */
export function matches(part: string, slashedPath: string): boolean {
  if (part.startsWith('./')) return false
  const floating = /^(\*\*)?\//.test(part) ? part : `**/${part}`
  return globMatcher(floating.replace(/[()|+]/g, '\\$&'), { nocase: true })(slashedPath)
}
