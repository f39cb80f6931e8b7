import { isRecord } from '../../formats/json'
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml'
import { perContents } from '../../text/source-file'

export interface Fields {
  fields: Record<string, unknown>
  /** Why there are none, if the front matter does not parse. */
  error?: string
}

const PLAIN_PAIR = /^([a-z][\w-]{0,99}): +(?!(?:true|false|null) *$)([a-z][ !"$-9;-~]*)$/i
const NEEDS_QUOTES = /: |[{}[\]*&#!|>%@`]/

/** Front matter ends at the next `---`, even inside a line, and takes the white space after it. */
export const frontMatterOf = perContents(({ text }): { header: string; bodyStart: number } => {
  const start = /^\uFEFF?---[^\S\n]*\n/.exec(text)?.[0].length
  const end = start === undefined ? -1 : text.indexOf('---', start)
  if (end < 0) return { header: '', bodyStart: 0 }
  return { header: text.slice(start, end), bodyStart: text.length - text.slice(end + 3).trimStart().length }
})

export const fieldsOf = perContents((file): Fields => {
  const { header } = frontMatterOf(file)
  const plain = plainFields(header)
  if (plain) return { fields: plain }
  const first = parseYaml(header, { uniqueKeys: false })
  const { value, error } =
    first.error === undefined || header.length > MAX_YAML_LENGTH
      ? first
      : parseYaml(repaired(header), { uniqueKeys: false })
  return { fields: isRecord(value) ? value : {}, error: error && first.error }
})

/** Most front matter is a few lines of plain words, which need no parser. */
function plainFields(header: string): Record<string, string> | undefined {
  if (header.length > 4096) return undefined
  const fields: Record<string, string> = {}
  for (const line of header.split(/\r?\n/).filter(Boolean)) {
    const [, key, value] = PLAIN_PAIR.exec(line) ?? []
    if (key === undefined || value === undefined) return undefined
    fields[key] = value.trimEnd()
  }
  return fields
}

/** Puts quotes round each top-level value that YAML might take for syntax. */
function repaired(header: string): string {
  return header.replace(/^([\w-]+):[ \t]+(\S.*)/gm, (line, key: string, value: string) =>
    NEEDS_QUOTES.test(value) && !/^(["']).*\1$/.test(value) ? `${key}: ${JSON.stringify(value)}` : line,
  )
}
