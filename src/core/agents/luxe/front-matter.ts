import { unquote } from '../../agent-kit/skill-steps'
import { SPACE, trim } from '../../text/space'

const trimmed = (text: string): string => trim(text, SPACE.unicode)

/** The lines between the dashes: none if the text does not open with them, undefined if they never close. */
export function frontMatterLines(text: string): string[] | undefined {
  const opening = /^---\r?\n/.exec(text)?.[0]
  if (opening === undefined) return []
  const end = text.indexOf('\n---', opening.length)
  return end < 0 ? undefined : text.slice(opening.length, end).split('\n')
}

/** Not YAML: the last line that starts with the key counts, and only `>` and `|` take in more lines. */
export function fieldOf(lines: readonly string[], key: 'name' | 'description'): string {
  const index = lines.findLastIndex((line) => line.startsWith(`${key}:`))
  const value = trimmed(lines[index]?.slice(`${key}:`.length) ?? '')
  if (!/^[>|][-+]?$/.test(value)) return unquote(value)

  const following = lines.slice(index + 1)
  const end = following.findIndex((line) => !/^[ \t]/.test(line) && trimmed(line) !== '')
  const block = end < 0 ? following : following.slice(0, end)
  return trimmed(block.map(trimmed).join(value.startsWith('>') ? ' ' : '\n'))
}
