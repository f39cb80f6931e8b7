import type { Parsed } from './parsed'
import { parseYaml } from './yaml'

export const MAX_FRONT_MATTER_LENGTH = 60_000
export const FRONT_MATTER_TOO_LONG = 'Its front matter is longer than 60,000 characters, the most that Foreword parses.'

/** YAML as Gemini CLI and opencode read it: a date is not a string, and a quoted value may go on with no indent. */
export function parseLenientYaml(text: string): Parsed<unknown> {
  return parseYaml(`${indentQuoted(text.split(/\r?\n/)).join('\n')}\n`, { customTags: ['timestamp'] })
}

function indentQuoted(lines: readonly string[]): string[] {
  let open: string | undefined
  return lines.map((line) => {
    const isInside = open !== undefined
    const start = isInside ? undefined : /^[\w-]+: +["']/.exec(line)?.[0]
    open ??= start?.at(-1)
    if (
      open &&
      line
        .slice(start?.length)
        .replace(open === '"' ? /\\./g : /''/g, '')
        .includes(open)
    )
      open = undefined
    return isInside ? ` ${line}` : line
  })
}
