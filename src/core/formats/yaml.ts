import { parseDocument, type DocumentOptions, type ParseOptions, type SchemaOptions } from 'yaml'
import type { Parsed } from './parsed'

// Checking keys for repeats takes quadratic time, and no real front matter comes near this.
export const MAX_YAML_LENGTH = 64 * 1024

/** Parses one YAML document. Any error is returned as a short phrase. */
export function parseYaml(text: string, options: ParseOptions & DocumentOptions & SchemaOptions = {}): Parsed<unknown> {
  if (text.length > MAX_YAML_LENGTH) return { error: 'it is longer than 64 KiB, the most that Foreword parses' }
  const pairs = plainPairs(text)
  if (pairs) return { value: pairs }
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'error', ...options })
    const [error] = document.errors
    if (!error) return { value: document.toJS() }
    const hint = error.code === 'BLOCK_AS_IMPLICIT_KEY' ? 'a value holds `: ` and is not in quotes' : error.message
    return { error: `${hint} (its line ${text.slice(0, error.pos[0]).split('\n').length})` }
  } catch (error) {
    return { error: (error as Error).message }
  }
}

/** Most front matter is a few lines of `key: some words`, which every schema reads alike and which need no parser. */
function plainPairs(text: string): Record<string, string> | undefined {
  const pairs = new Map<string, string>()
  for (const line of text.split('\n').filter(Boolean)) {
    const [, key, value] = /^([a-z][\w-]{0,99}): ([a-z].*)$/i.exec(line) ?? []
    if (!key || !value || pairs.has(key) || /:\s|\s#|[:\s]$/.test(value)) return undefined
    if ([key, value].some((word) => /^(true|false|null)$/i.test(word))) return undefined
    pairs.set(key, value)
  }
  return pairs.size > 0 ? Object.fromEntries(pairs) : undefined
}
