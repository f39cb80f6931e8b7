import { splitAtColon, type SkillReading } from '../../agent-kit/skill-steps'
import { textOf } from '../../text/decode'
import { SourceFile } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'

const MAX_SUMMARY_BYTES = 72
export const BAD_NAME = 'Its name is empty or holds white space.'

const trimmed = (text: string): string => trim(text, SPACE.unicode)
export const isValidName = (name: string): boolean => /^[^ \t\n]+$/.test(name)

export function bodyOf(file: SourceFile): string {
  return splitFrontMatter(textOf(file, { replacement: 'per-byte' }).value)[1]
}

export function readSkill(file: SourceFile, folderName: string): SkillReading {
  const [frontMatter, rest] = splitFrontMatter(textOf(file, { replacement: 'per-byte' }).value)
  const fields = new Map<string, string>()
  for (const line of frontMatter.split('\n')) {
    const pair = splitAtColon(line)
    if (pair) fields.set(trimmed(pair[0]).toLowerCase(), trim(trimmed(pair[1]), /["']/))
  }
  const name = fields.get('name') || folderName
  const body = trimmed(rest)
  if (!isValidName(name)) return { rejected: BAD_NAME }
  if (body === '') return { rejected: 'It has no text after its front matter.' }
  return { name, description: fields.get('description') || summary(body) }
}

function splitFrontMatter(text: string): [frontMatter: string, body: string] {
  const opening = /^[\uFEFF \t\r\n]*---[^\n]*\n/.exec(text)
  if (!opening) return ['', text]
  const rest = text.slice(opening[0].length)
  for (const closing of ['\n---\n', '\n---\r\n']) {
    const end = rest.indexOf(closing)
    if (end >= 0) return [rest.slice(0, end), rest.slice(end + closing.length)]
  }
  return ['', rest.startsWith('---\n') ? rest.slice('---\n'.length) : text]
}

function summary(body: string): string {
  const withoutHashes = (line: string): string => trimmed(trimmed(line).replace(/^#+/, ''))
  const line = withoutHashes(body.split('\n').find(withoutHashes) ?? '')
  const bytes = Buffer.from(line)
  if (bytes.length <= MAX_SUMMARY_BYTES) return line
  return `${textOf(new SourceFile('', '', '', bytes), { replacement: 'per-byte', maxBytes: MAX_SUMMARY_BYTES - 3 }).value}…`
}
