import type { SkillReading } from '../../agent-kit/skill-steps'
import { isRecord, valueAt } from '../../formats/json'
import { FRONT_MATTER_TOO_LONG, MAX_FRONT_MATTER_LENGTH, parseLenientYaml } from '../../formats/lenient-yaml'
import { perContents } from '../../text/source-file'

interface Parts {
  value?: unknown
  /** Why it gives no values. */
  fault?: string
  body: string
}

function partsOf(text: string): Parts {
  const opening = /^\uFEFF?---[ \t]*(?=\r?\n)/.exec(text)?.[0]
  if (!opening) return { fault: 'It does not open with a `---` line.', body: text }
  const end = text.indexOf('\n---')
  const written = text.slice(opening.length, end < 0 ? undefined : end)
  const body = end < 0 ? '' : text.slice(end + '\n---'.length)
  if (written.length > MAX_FRONT_MATTER_LENGTH) return { fault: FRONT_MATTER_TOO_LONG, body }

  const frontMatter = written.replace(/^\r?\n|\r$/g, '')
  const first = parseLenientYaml(frontMatter)
  const { value, error } = first.error && end >= 0 ? parseLenientYaml(withBlocks(frontMatter)) : first
  return error ? { fault: `Its front matter is not YAML: ${first.error ?? error}.`, body } : { value, body }
}

/** An agent's keys. Front matter that is missing or does not parse counts as empty. */
export const parseAgent = perContents(({ text }): Record<string, unknown> => {
  const { value, body } = partsOf(text)
  return { ...(isRecord(value) ? value : {}), prompt: body.trim() }
})

export const parseSkill = perContents(({ text }): SkillReading => {
  const { value, fault } = partsOf(text)
  if (fault) return { rejected: fault }

  const [name, description] = [valueAt(value, 'name'), valueAt(value, 'description')]
  if (name === undefined) return { rejected: 'Its front matter has no `name`.' }
  if (typeof name !== 'string') return { rejected: 'YAML does not read its `name` as text.' }
  if (description === undefined) {
    return {
      name,
      description: '',
      state: 'explicit',
      reason: 'It has no `description`, so opencode does not list it. It can still be loaded by name.',
    }
  }
  return typeof description === 'string'
    ? { name, description }
    : { rejected: 'Its `description` is empty, or YAML does not read it as text.' }
})

/** The second try: an unquoted value with a colon in it becomes a block, unless its key has a hyphen. */
function withBlocks(frontMatter: string): string {
  return frontMatter.replace(/^([A-Za-z_]\w*)[ \t]*:(.*)$/gm, (line, key: string, rest: string) => {
    const value = rest.trim()
    return value.includes(':') && !/^["']/.test(value) ? `${key}: |-\n  ${value}` : line
  })
}
