import { parseYaml } from './yaml'

const MAX_FRONT_MATTER_LENGTH = 20_000

/** Quotes each value of the front matter that is not valid YAML as it stands. */
export function withQuotedYaml(text: string): string {
  const end = text.startsWith('---') ? text.indexOf('\n---') : -1
  if (end < 0 || end > MAX_FRONT_MATTER_LENGTH) return text
  const quoted = text
    .slice(0, end)
    .replace(/^([\w-]+):[ \t]+([^|>\s].*(?:\n[ \t]+\S.*)*)/gm, (pair, key: string, value: string) =>
      parseYaml(pair).error === undefined ? pair : `${key}: ${JSON.stringify(value.trim().replace(/\s*\n\s*/g, ' '))}`,
    )
    .replace(/^([ \t]*- +)(\*.*?)[ \t]*$/gm, (item, dash: string, pattern: string, at: number, header: string) =>
      isInListOfKey(header, at) ? dash + JSON.stringify(pattern) : item,
    )
  return quoted + text.slice(end)
}

/** A line that only looks like an item may be part of a block of text. */
function isInListOfKey(header: string, at: number): boolean {
  const keyLine = header
    .slice(0, at)
    .split('\n')
    .findLast((line) => /^\w/.test(line))
  return /:[ \t]*$/.test(keyLine ?? '')
}
