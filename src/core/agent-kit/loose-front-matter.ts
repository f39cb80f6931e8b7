import { splitAtColon, unquote } from './skill-steps'
import { splitPatterns } from '../formats/glob'
import { perContents, type SourceFile } from '../text/source-file'

// No real front matter comes near this.
const MAX_LENGTH = 64 * 1024

/** The rest of a `key:` line, and the indented or listed lines below it, all trimmed. */
export interface Field {
  value: string
  below: string[]
}

export interface FrontMatter {
  text: string
  fields: ReadonlyMap<string, Field>
}

/** Read line by line, because real rules are seldom valid YAML: `globs: *.tsx` is not. */
export const frontMatterOf = perContents((file): FrontMatter | undefined => {
  if (!/^\uFEFF?---[ \t]*\r?\n/.test(file.text)) return undefined
  const [, ...lines] = file.text.slice(0, MAX_LENGTH).split(/\r?\n/)
  const end = lines.findIndex((line) => line.trimEnd() === '---')
  if (end < 0) return undefined

  const fields = new Map<string, Field>()
  let last: Field | undefined
  for (const line of lines.slice(0, end)) {
    if (/^\s*(#|$)/.test(line)) continue
    const pair = /^[\s-]/.test(line) ? undefined : splitAtColon(line)
    if (pair) fields.set(pair[0].trim(), (last = { value: pair[1].trim(), below: [] }))
    else last?.below.push(line.trim())
  }
  return { text: lines.slice(0, end).join('\n'), fields }
})

/** Where the text after the front matter starts. */
export function bodyStart(file: SourceFile): number {
  return frontMatterOf(file) ? (/^[^]*?\n---[^\S\n]*(\n|$)/.exec(file.text)?.[0].length ?? 0) : 0
}

export function textIn(field: Field | undefined): string {
  if (!field) return ''
  return unquote([field.value.replace(/^[|>][+-]?$/, ''), ...field.below].join(' ').trim())
}

/** Patterns written bare, in quotes, in brackets or as a block list. */
export function patternsIn(field: Field | undefined): string[] {
  if (!field) return []
  const items = [field.value, ...field.below.map((line) => line.replace(/^-\s+/, ''))].join(',')
  return splitPatterns(/^\[.*\]$/s.test(items) ? items.slice(1, -1) : items)
    .map((pattern) => pattern.replace(/^["']|["']$/g, ''))
    .filter(Boolean)
}
