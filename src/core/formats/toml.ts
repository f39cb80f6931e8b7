import { parse, TomlError } from 'smol-toml'
import type { Parsed } from './parsed'

export function parseToml(text: string): Parsed<unknown> {
  try {
    return { value: parse(text, { integersAsBigInt: 'asNeeded' }) }
  } catch (error) {
    // Only the first line is kept, since the others quote the text, which may hold a key.
    const [what = ''] = (error as Error).message.replace('Invalid TOML document: ', '').split('\n', 1)
    return { error: error instanceof TomlError ? `${what} at line ${error.line}` : what }
  }
}
