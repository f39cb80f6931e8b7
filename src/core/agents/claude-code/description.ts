// The words that stand for a skill in the listing.
import type { SourceFile } from '../../text/source-file'
import { fieldsOf, frontMatterOf } from './front-matter'

const MAX_FIRST_LINE = 100

/** Before it is cut or escaped. `given` is a description from elsewhere, which beats the file's. */
export function descriptionOf(file: SourceFile, fallback: string, given?: string): string {
  const { fields } = fieldsOf(file)
  const own = given ?? (scalar(fields.description).trim() || firstLine(file) || fallback)
  const when = scalar(fields.when_to_use)
  return when ? `${own} - ${when}` : own
}

export function escaped(text: string): string {
  return withoutInvisibles(text).replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

export function isYes(value: unknown): boolean {
  return /^(true|yes)$/i.test(scalar(value))
}

/** Lists and maps count as missing. */
export function scalar(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : ''
}

function firstLine(file: SourceFile): string {
  const [first = ''] = file.text.slice(frontMatterOf(file).bodyStart).trimStart().split('\n', 1)
  const line = first.trim().replace(/^#+\s+/, '')
  return line.length > MAX_FIRST_LINE ? `${line.slice(0, MAX_FIRST_LINE - 3)}...` : line
}

function withoutInvisibles(text: string): string {
  // Unicode classes are slow to compile, and most descriptions are plain ASCII.
  return /[^ -~]/.test(text) ? text.replace(new RegExp('[\\p{Cc}\\p{Cf}\\u2028\\u2029]+', 'gu'), ' ') : text
}
