// The words that stand for a skill in the listing.
import type { SourceFile } from '../../text/source-file'
import { fieldsOf, frontMatterOf } from './front-matter'

const MAX_DESCRIPTION = 1536
const MAX_FIRST_LINE = 100

export function descriptionOf(file: SourceFile, fallback: string): string {
  const { fields } = fieldsOf(file)
  const own = scalar(fields.description).trim() || firstLine(file) || fallback
  const when = scalar(fields.when_to_use)
  const whole = when ? `${own} - ${when}` : own
  const cut = whole.length > MAX_DESCRIPTION ? `${whole.slice(0, MAX_DESCRIPTION - 1)}…` : whole
  return withoutInvisibles(cut).replaceAll('<', '&lt;').replaceAll('>', '&gt;')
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
