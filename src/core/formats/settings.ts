import { parseJsonc } from './jsonc'
import type { Parsed } from './parsed'
import { parseToml } from './toml'

/** An empty file has no settings, and is no error. */
export function parseSettings(text: string, format: 'json' | 'toml'): Parsed<unknown> {
  if (text.trim() === '') return { value: {} }
  return format === 'toml' ? parseToml(text) : parseJsonc(text, { allowTrailingComma: true })
}
