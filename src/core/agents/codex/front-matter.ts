import { splitAtColon } from '../../agent-kit/skill-steps'
import { isRecord, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml'
import { perContents } from '../../text/source-file'
import { SPACE, trim } from '../../text/space'

interface Fields {
  /** Empty if the file gives none. */
  name: string
  description: string
  listed?: 'cut'
}

const MAX_DESCRIPTION = 1024
// A repair may parse each line by itself.
const MAX_REPAIRED_LINES = 2000

const trimmed = (text: string): string => trim(text, SPACE.unicode)
const oneLine = (text: string): string => text.split(SPACE.unicode).filter(Boolean).join(' ')

export const fieldsOf = perContents((file): Fields | { rejected: string } => {
  if (!file.isUtf8) return { rejected: 'It is not valid UTF-8.' }
  if (file.text.startsWith('\uFEFF')) return { rejected: 'A byte-order mark comes before its opening `---`.' }
  const yaml = frontMatter(file.text)
  if (yaml === undefined) return { rejected: 'It must begin with a `---` line, and have another to close that.' }

  if (/[^\t\n\r -~\x85\xA0-\uFFFD]/.test(yaml)) return { rejected: 'Its front matter holds a control character.' }

  const first = parseFields(yaml)
  const isRepairable = yaml.length <= MAX_YAML_LENGTH && yaml.split('\n').length <= MAX_REPAIRED_LINES
  const fields = first.value ?? (isRepairable ? retried(withIndents(yaml)) : undefined)
  if (!fields) return { rejected: `Its front matter does not parse: ${first.error}.` }
  if (fields.description === '') return { rejected: 'It has no `description`.' }
  const points = [...fields.description]
  if (points.length <= MAX_DESCRIPTION) return fields
  return { ...fields, description: `${points.slice(0, MAX_DESCRIPTION - 3).join('')}...`, listed: 'cut' }
})

function frontMatter(text: string): string | undefined {
  const start = text.indexOf('\n') + 1
  if (start === 0 || trimmed(text.slice(0, start)) !== '---') return undefined
  for (let dashes = text.indexOf('---', start); dashes >= 0;) {
    const from = text.lastIndexOf('\n', dashes) + 1
    const to = text.indexOf('\n', dashes) + 1 || text.length
    if (trimmed(text.slice(from, to)) === '---') return text.slice(start, from)
    dashes = text.indexOf('---', to)
  }
  return undefined
}

/** Every scalar but null stays as written, and only the keys that Codex uses may not repeat. */
function parseFields(yaml: string): Parsed<Fields> {
  const { value, error } = parseYaml(yaml, { schema: 'failsafe', customTags: ['null'], uniqueKeys: false })
  if (error !== undefined) return { error }
  const keys = [...withIndents(yaml).matchAll(/^["']?(name|description|metadata)["']?[ \t]*:(?!\S)/gm)].map(
    ([, key]) => key,
  )
  const repeated = keys.find((key, index) => keys.indexOf(key) < index)
  if (repeated) return { error: `\`${repeated}\` is given twice` }

  const [name, description] = [valueAt(value, 'name') ?? '', valueAt(value, 'description') ?? '']
  if (typeof name !== 'string') return { error: '`name` is not plain text' }
  if (typeof description !== 'string') return { error: '`description` is not plain text' }
  const metadata = valueAt(value, 'metadata')
  // Codex accepts `metadata:` with nothing after it, but not a null that is spelled out.
  const isMapping = isRecord(metadata ?? {}) && !(metadata === null && /^metadata:[ \t]+[~nN]/m.test(yaml))
  if (!isMapping) return { error: '`metadata` is not a mapping' }
  if (typeof (valueAt(metadata, 'short-description') ?? '') !== 'string') {
    return { error: '`metadata.short-description` is not plain text' }
  }
  return { value: { name: oneLine(name), description: oneLine(description) } }
}

function retried(yaml: string): Fields | undefined {
  return parseFields(yaml).value ?? parseFields(repaired(yaml)).value
}

/** Codex's parser lets a value in quotes or brackets go on at the start of a line, where ours wants it indented. */
function withIndents(yaml: string): string {
  const spread = /^[\w-]+:[ \t]+(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[[{][^\n]*(?:\n[ "[\]{}][^\n]*)*)/gms
  return yaml.replace(spread, (field) => field.replaceAll('\n', '\n '))
}

/** Puts quotes round the values that YAML is likely to have choked on. */
function repaired(yaml: string): string {
  let blockIndent = Infinity
  const lines = yaml.split(/\r?\n/).map((line) => {
    const indent = line.search(/[^ ]/)
    if (trimmed(line) === '' || indent > blockIndent) return line
    blockIndent = Infinity

    const [key = '', rest = ''] = splitAtColon(line) ?? []
    if (trimmed(key) === '' || !SPACE.unicode.test(rest.charAt(0))) return line
    const comment = rest.search(/\s#/)
    const value = trimmed(comment < 0 ? rest : rest.slice(0, comment))
    if (/^[|>]/.test(value)) blockIndent = indent
    if (/^["'|>]/.test(value)) return line
    const isLiteral = /:\s/.test(value) || (/^[[{@`]/.test(value) && parseYaml(value).error !== undefined)
    return isLiteral ? `${key}: '${value.replaceAll("'", "''")}'` : line
  })
  return lines.join('\n')
}
