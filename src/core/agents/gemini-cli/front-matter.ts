import { unquote, type SkillReading } from '../../agent-kit/skill-steps'
import { valueAt } from '../../formats/json'
import { FRONT_MATTER_TOO_LONG, MAX_FRONT_MATTER_LENGTH, parseLenientYaml } from '../../formats/lenient-yaml'
import { perContents, type SourceFile } from '../../text/source-file'

export function frontMatterIn(text: string): string | { rejected: string } {
  const opening = /^---[ \t]*\r?\n/.exec(text)?.[0]
  if (!opening) return { rejected: 'It does not open with a `---` line.' }
  const rest = text.slice(opening.length)
  const end = rest.search(/\r?\n---[ \t]*(?:\r?\n|$)/)
  if (end < 0) return { rejected: 'Its front matter has no closing `---` line.' }
  return end > MAX_FRONT_MATTER_LENGTH ? { rejected: FRONT_MATTER_TOO_LONG } : rest.slice(0, end)
}

export const parseSkill = perContents((file): SkillReading => {
  const frontMatter = frontMatterIn(decoded(file))
  if (typeof frontMatter !== 'string') return frontMatter
  const { name, description } = asYaml(frontMatter) ?? lineByLine(frontMatter)
  if (name === undefined) return { rejected: 'Its front matter has no `name`.' }
  if (description === undefined) return { rejected: 'Its front matter has no `description`.' }
  return { name: name.replace(/[:\\/<>*?"|]/g, '-'), description: description.replace(/\n{3,}/g, '\n\n') }
})

interface Fields {
  name?: string
  description?: string
}

function asYaml(frontMatter: string): Fields | undefined {
  const { value } = parseLenientYaml(frontMatter)
  const [name, description] = [valueAt(value, 'name'), valueAt(value, 'description')]
  return typeof name === 'string' && typeof description === 'string' ? { name, description } : undefined
}

/** The last line with each key counts, whatever its letter case and indent. */
function lineByLine(frontMatter: string): Fields {
  const lines = frontMatter.split(/\r?\n/)
  const valueOf = (line: string): string => line.slice(line.indexOf(':') + 1).trim()
  const indentOf = (line: string): number => line.search(/\S/)
  const nameLine = lines.findLast((line) => /^\s*name\s*:/i.test(line))
  const name = nameLine && unquote(valueOf(nameLine))
  const index = lines.findLastIndex((line) => /^\s*description\s*:/i.test(line))
  const first = lines[index]
  if (first === undefined) return { name }

  const parts = [valueOf(first).replace(/^[>|][-+]?$/, '')]
  for (const line of lines.slice(index + 1)) {
    const words = line.trim()
    if (/^($|#|name\s*:)/i.test(words) || (/^[\w-]+\s*:/.test(words) && indentOf(line) <= indentOf(first))) break
    parts.push(words)
  }
  return { name, description: unquote(parts.filter(Boolean).join(' ')) }
}

/** By the byte-order mark, which is dropped. */
function decoded(file: SourceFile): string {
  const { bytes } = file
  const startsWith = (...mark: number[]): boolean => mark.every((byte, index) => bytes[index] === byte)
  if (startsWith(0xff, 0xfe, 0, 0)) return decodeUtf32(bytes, true)
  if (startsWith(0, 0, 0xfe, 0xff)) return decodeUtf32(bytes, false)
  if (startsWith(0xff, 0xfe)) return new TextDecoder('utf-16le').decode(bytes)
  if (startsWith(0xfe, 0xff)) return new TextDecoder('utf-16be').decode(bytes)
  return file.text.replace(/^\uFEFF/, '')
}

function decodeUtf32(bytes: Uint8Array, isLittleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  return Array.from({ length: (bytes.length >> 2) - 1 }, (_, index) => {
    const point = view.getUint32(4 * (index + 1), isLittleEndian)
    return String.fromCodePoint(point > 0x10ffff ? 0xfffd : point)
  }).join('')
}
