import type { Run } from '../../agent-kit/run'
import { stringsIn } from '../../formats/json'
import { localeOrder } from '../../text/order'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { definitionsOf, type Definition, type Found, type Reading } from './definitions'
import { scalar } from './description'
import { fieldsOf } from './front-matter'
import { textIn, type Json } from './json-file'
import { settingsOf } from './settings'

const MEMORY_TOOLS = ['Read', 'Write', 'Edit']

/** Sorted by name, as Claude Code lists them. */
export function subAgents(run: Run): Definition[] {
  const denials = denialsOf(run)
  return definitionsOf(run, 'sub-agent', read)
    .map(({ file, extra }): Definition => {
      const reason = extra.state === 'offered' ? denials.get(extra.name) : undefined
      return { file, extra: reason ? { ...extra, state: 'disabled', reason, entry: undefined } : extra }
    })
    .sort((a, b) => localeOrder(a.extra.name, b.extra.name))
}

function read(file: SourceFile, found: Found): Reading {
  const { fields, error } = fieldsOf(file)
  const reading = found.plugin ? inPlugin(fields, found, found.plugin.name) : plain(fields, found, error)
  const { name, description } = reading
  return description === undefined
    ? reading
    : { ...reading, entry: `- ${name}: ${description} (Tools: ${toolsOf(fields)})` }
}

function plain(fields: Json, { stem }: Found, error?: string): Reading {
  const name = textIn(fields.name)
  const description = textIn(fields.description)
  const rejected = (reason: string): Reading => ({ name: name ?? stem, state: 'rejected', reason })
  if (error) return rejected(`Its front matter does not parse: ${error}.`)
  if (name === undefined) {
    const nameless = rejected('Its front matter needs a `name` that is text.')
    return /^readme$/i.test(stem) ? { ...nameless, state: 'skipped' } : nameless
  }
  if (name.includes(':') || name.startsWith('-')) return rejected('Its `name` may not hold `:` or start with `-`.')
  if (description === undefined) return rejected('Its front matter needs a `description` that is text.')
  return { name, description: description.replaceAll('\\n', '\n') }
}

function inPlugin(fields: Json, { stem, subfolders }: Found, plugin: string): Reading {
  const description =
    scalar(fields.description).trim() || scalar(fields.when_to_use).trim() || `Agent from ${plugin} plugin`
  return {
    name: [plugin, ...subfolders, scalar(fields.name) || stem].join(':'),
    description: description.replaceAll('\u200B', '').replace(/<(?!\d|\/?(?:example|commentary)>)/g, '&lt;'),
  }
}

function toolsOf(fields: Json): string {
  const tools = namesIn(fields.tools)
  const disallowed = new Set(namesIn(fields.disallowedTools))
  if (tools.length === 0 || tools.includes('*')) {
    return disallowed.size > 0 ? `All tools except ${[...disallowed].join(', ')}` : 'All tools'
  }
  const added = fields.memory ? MEMORY_TOOLS.filter((tool) => !tools.includes(tool)) : []
  return [...tools, ...added].filter((tool) => !disallowed.has(tool)).join(', ') || 'None'
}

/** A list, or text with commas. */
function namesIn(value: unknown): string[] {
  const names = typeof value === 'string' ? value.split(',') : stringsIn(value)
  return names.map((name) => name.trim()).filter(Boolean)
}

/** Why a sub-agent is denied, by its name. */
function denialsOf(run: Run): Map<string, string> {
  const denials = new Map<string, string>()
  for (const { path, value } of settingsOf(run).getAll('permissions', 'deny')) {
    for (const rule of stringsIn(value)) {
      const name = /^(?:Agent|Task)\((.+)\)$/.exec(rule)?.[1]
      if (name) denials.set(name, `${run.show(path)} has ${code(rule)} under \`permissions.deny\`.`)
    }
  }
  return denials
}
