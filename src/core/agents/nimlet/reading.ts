// What nimlet makes of one file's contents.
import type { Run } from '../../agent-kit/run'
import { splitAtColon, unquote, type SkillReading } from '../../agent-kit/skill-steps'
import { textOf } from '../../text/decode'
import { asciiLowerCase, byteOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'
import { Text, wrap } from '../../text/text'

const MAX_BYTES = 65_536
const MAX_SKILL_LINES = 64

export const trimmed = (text: string): string => trim(text, SPACE.ascii)

export const byName = (a: { name: string }, b: { name: string }): number =>
  byteOrder(asciiLowerCase(a.name), asciiLowerCase(b.name))

export function capped(run: Run, file: SourceFile | undefined): Text {
  if (!file) return Text.empty
  run.limits.push({ path: file.path, used: file.bytes.length, max: MAX_BYTES, unit: 'bytes' })
  const text = textOf(file, { maxBytes: MAX_BYTES })
  return file.bytes.length > MAX_BYTES ? wrap`${text}\n\n[instructions truncated]\n` : text
}

export function readSkill(file: SourceFile, folderName: string): SkillReading {
  const { fields, body } = splitFrontMatter(file, MAX_SKILL_LINES)
  const name = fields.get('name') ?? folderName
  const firstProse = body.map(trimmed).find((line) => line !== '' && !line.startsWith('#'))
  return name === ''
    ? { rejected: 'Its `name` is empty.' }
    : { name, description: fields.get('description') || (firstProse ?? '') }
}

/** Not YAML: each line is split at its first colon, whatever its indentation. */
export function splitFrontMatter(file: SourceFile, maxLines?: number): { fields: Map<string, string>; body: string[] } {
  const lines = file.text.split(/\r\n|\n|\r/, maxLines)
  const fields = new Map<string, string>()
  if (trimmed(lines[0] ?? '') !== '---') return { fields, body: lines }
  const closing = lines.findIndex((line, index) => index > 0 && trimmed(line) === '---')
  const end = closing < 0 ? lines.length : closing
  for (const line of lines.slice(1, end)) {
    const pair = splitAtColon(line)
    if (pair) fields.set(asciiLowerCase(trimmed(pair[0])), unquote(trimmed(pair[1])))
  }
  return { fields, body: lines.slice(end + 1) }
}
