// Cline reads rules, skills and workflows alike, and keeps one file of each name.
import type { Run } from '../../agent-kit/run'
import { isRecord } from '../../formats/json'
import { MAX_YAML_LENGTH, parseYaml } from '../../formats/yaml'
import { textOf, withoutBom } from '../../text/decode'
import { perContents, type SourceFile } from '../../text/source-file'
import { SPACE } from '../../text/space'
import type { Text } from '../../text/text'
import { code } from '../../text/words'

interface Header {
  fields: Record<string, unknown>
  /** Where the body starts, counted after any byte-order mark. */
  end: number
  /** Trimmed. Empty if the default name applies. */
  name: string
  /** A sentence that says why Cline drops the file. */
  fault?: string
  /** The fault is a limit of Foreword's, and not of Cline's. */
  isTooLong?: boolean
  /** The line that switches it off. */
  off?: string
}

export const headerOf = perContents((file): Header => {
  const [whole = '', yaml] = /^---\r?\n([^]*?)\r?\n---/.exec(file.text.replace(/^\uFEFF/, '')) ?? []
  const none = { fields: {}, end: whole.length, name: '' }
  if (yaml === undefined) return none
  if (yaml.length > MAX_YAML_LENGTH) {
    return { ...none, isTooLong: true, fault: 'Its front matter is longer than 64 KiB, the most that Foreword parses.' }
  }
  const dropped = (why: string): Header => ({ ...none, fault: `${why}. Cline drops such a file.` })
  const { value, error } = parseYaml(yaml)
  if (error?.startsWith('Unresolved alias'))
    return dropped('A value in its front matter starts with `*` and is not in quotes')
  if (error !== undefined) return dropped(`Its front matter is not valid YAML: ${error}`)

  const fields = isRecord(value) ? value : {}
  const name = fields.name ?? ''
  if (typeof name !== 'string') return dropped('Its `name` is not text')
  const key = (fields.disabled ?? null) === null ? 'enabled' : 'disabled'
  const setting = fields[key] ?? true
  if (typeof setting !== 'boolean') return dropped(`Its ${code(key)} is not a plain \`true\` or \`false\``)
  const off = setting === (key === 'disabled') ? `${key}: ${setting}` : undefined
  return { fields, end: whole.length, name: name.trim(), off }
})

/** What is sent of a rule. */
export const bodyOf = (file: SourceFile): Text =>
  withoutBom(textOf(file)).remove(0, headerOf(file).end, 'front-matter').trim(SPACE.javascript)

/** The same without its origins, which a skill or a workflow does not need. */
export const plainBodyOf = (file: SourceFile): string =>
  file.text
    .replace(/^\uFEFF/, '')
    .slice(headerOf(file).end)
    .trim()

export const switchedOff = (line: string): string => `${code(line)} in its front matter switches it off.`

/** For each of these files, the one that Cline keeps of its name: the last, even if that is switched off. */
export function winnersAmong<T extends { name: string; path: string }>(run: Run, all: readonly T[]): (one: T) => T {
  const last = new Map(all.map((each) => [each.name.toLowerCase(), each]))
  const placeOf = ({ path }: T): string => run.path.dirname(path.replace(/[\\/]SKILL\.md$/, ''))
  return (one) => {
    const winner = last.get(one.name.toLowerCase()) ?? one
    if (winner !== one && placeOf(winner) === placeOf(one)) {
      run.warn(
        `Several files in ${run.show(placeOf(one))} have the name ${code(winner.name)}. Which one Cline keeps depends on the file system’s order.`,
      )
    }
    return winner
  }
}
