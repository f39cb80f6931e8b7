// Foreword's own reading of a skill, which forgives a byte-order mark and CRLF. Each agent has its own.
import { isRecord } from '../formats/json'
import { parseYaml } from '../formats/yaml'
import { code, list, number } from '../text/words'

const FRONT_MATTER = /^---[ \t]*\n([^]*?)(?<=\n)---[ \t]*(?:\n|$)/
const KEYS = ['name', 'description', 'license', 'compatibility', 'metadata', 'allowed-tools']
const MAX_LENGTHS = { description: 1024, compatibility: 500 }

export interface SkillFile {
  frontMatter?: string
  /** Absent if there is no front matter, or `error` says what is wrong with it. */
  fields?: Record<string, unknown>
  error?: string
  body: string
}

export function readSkillFile(fileText: string): SkillFile {
  const text = fileText.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  const [whole, frontMatter] = FRONT_MATTER.exec(text) ?? []
  if (whole === undefined || frontMatter === undefined) return { body: text }
  const { value, error } = parseYaml(frontMatter)
  const body = text.slice(whole.length)
  return isRecord(value)
    ? { frontMatter, fields: value, body }
    : { frontMatter, error: error ?? 'it has no keys', body }
}

/** As the format's reference validator has it: letters and digits of any script, judged in the form NFKC. */
export function isValidName(name: string): boolean {
  const normal = name.normalize('NFKC')
  const isLowerCase = normal === normal.toLowerCase()
  return [...normal].length <= 64 && isLowerCase && /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(normal)
}

export const NAME_RULE = 'A skill’s name is 1 to 64 lower-case letters, digits and single inner hyphens.'

/** How a skill breaks the Agent Skills format. That is another matter than whether an agent loads it. */
export function formatProblems({ fields, error }: SkillFile, folderName: string): string[] {
  if (!fields) return [error ? `Its front matter is not valid: ${error}.` : 'It does not begin with front matter.']
  const { name, description } = fields
  const strangers = Object.keys(fields).filter((key) => !KEYS.includes(key))
  const tooLong = Object.entries(MAX_LENGTHS).flatMap(([key, most]) => {
    const value = fields[key]
    if (value !== undefined && typeof value !== 'string') return `${code(key)} is not text.`
    const length = [...(value ?? '')].length
    return length > most ? `${code(key)} has ${number(length)} characters, and may have ${number(most)}.` : []
  })
  return [
    typeof name !== 'string' ? 'It has no `name`, or one that is not text.' : !isValidName(name) && NAME_RULE,
    typeof name === 'string' &&
      name.normalize('NFKC') !== folderName.normalize('NFKC') &&
      `Its \`name\` differs from its folder’s, ${code(folderName)}.`,
    (description ?? '') === '' && 'It has no `description`.',
    ...tooLong,
    strangers.length > 0 && `The format does not have ${list(strangers.map(code), 'or')}.`,
  ].filter((problem) => problem !== false)
}
