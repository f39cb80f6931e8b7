import type { SkillReading } from '../../agent-kit/skill-steps'
import { isRecord } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { perContents, type SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'

const MAX_DESCRIPTION = 1024
const NAME = /^[A-Za-z0-9][\w .:-]{0,63}$/

const isString = (value: unknown): boolean => typeof value === 'string'
const isBoolean = (value: unknown): boolean => typeof value === 'boolean'
const TYPES: [key: string, type: string, fits: (value: unknown) => boolean][] = [
  ['name', 'text', isString],
  ['description', 'text', isString],
  ['argument-hint', 'text', isString],
  ['disable-model-invocation', '`true` or `false`', isBoolean],
  ['user-invocable', '`true` or `false`', isBoolean],
  ['allowed-tools', 'text or a list of texts', (value) => [value].flat().every(isString)],
]

interface FrontMatter {
  fields: Record<string, unknown>
  bodyStart: number
}

/** A command needs no front matter, but is held to the same rules if it has any. */
export function parseSkill(file: SourceFile, defaultName: string, isCommand: boolean): SkillReading {
  const front = frontMatterOf(file) ?? (isCommand ? { fields: {}, bodyStart: 0 } : undefined)
  if (!front) return { rejected: 'It does not start with front matter.' }
  if ('rejected' in front) return front
  const { fields, bodyStart } = front
  const wrong = TYPES.find(([key, , fits]) => fields[key] !== undefined && !fits(fields[key]))
  if (wrong) return { rejected: `Its ${code(wrong[0])} must be ${wrong[1]}.` }

  const name = (typeof fields.name === 'string' ? fields.name : defaultName).trim()
  if (!NAME.test(name)) {
    return {
      rejected: 'Its name must be 1 to 64 ASCII letters, digits, spaces or `-_.:`, with a letter or digit first.',
    }
  }
  const description = typeof fields.description === 'string' ? fields.description : opening(file.text.slice(bodyStart))
  if (description.length > MAX_DESCRIPTION) {
    return { rejected: `Its \`description\` is longer than ${number(MAX_DESCRIPTION)} characters.` }
  }
  const skill = { name: name.replace(/ +/g, '-'), description }
  return fields['disable-model-invocation']
    ? { ...skill, state: 'explicit', reason: 'It has `disable-model-invocation: true`, so only you can call it.' }
    : skill
}

export const frontMatterOf = perContents(({ text }): FrontMatter | { rejected: string } | undefined => {
  const start = /^\uFEFF?---[ \t]*\r?\n/.exec(text)?.[0].length
  if (start === undefined) return undefined
  const closer = /\r?\n---[ \t]*(\r?\n|$)/g
  closer.lastIndex = start - 1
  const end = closer.exec(text)?.index
  if (end === undefined) return { rejected: 'Its front matter has no closing `---`.' }

  const yaml = text.slice(start, end)
  const { value, error } = parseYaml(yaml)
  if (error !== undefined) return { rejected: `Its front matter is not valid YAML: ${error}.` }
  const fields = isRecord(value) ? value : {}
  // The parser ends a block with a line feed even where the text has none. Copilot CLI's does not.
  if (typeof fields.description === 'string' && endsInDescriptionBlock(yaml)) {
    fields.description = fields.description.replace(/\n$/, '')
  }
  return { fields, bodyStart: closer.lastIndex }
})

function endsInDescriptionBlock(yaml: string): boolean {
  const lines = yaml.split('\n')
  const lastKey = lines.findLast((line) => /^\S/.test(line)) ?? ''
  return /^description:\s+[|>]/.test(lastKey) && /\S/.test(lines.at(-1) ?? '')
}

/** The first three lines of prose, which stand in for a description. */
function opening(body: string): string {
  const lines: string[] = []
  for (const [line] of body.matchAll(/\S[^\n]*/g)) {
    if (!line.startsWith('#') && lines.push(line.trim()) === 3) break
  }
  return lines.join(' ').slice(0, MAX_DESCRIPTION)
}
