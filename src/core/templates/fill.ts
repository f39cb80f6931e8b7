import type { RuleFolder } from '../agent-kit/agent'
import { agents } from '../agents/registry'
import type { Files } from '../disk/files'
import { code } from '../text/words'
import { findCommands, type FoundCommands } from './commands/find'
import { plainText, TASKS, type ProjectTask } from './commands/manifest'
import type { Filled, Template } from './types'

// `[[field: hint]]` or `[[field test: hint]]`. A hint may hold single brackets, in pairs.
const FIELD = new RegExp(
  String.raw`\[\[field(?: (${TASKS.join('|')}|scope|skill|file|folder))?(?::((?:[^[\]\n]|\[[^[\]\n]*\]){0,1000}))?\]\]`,
  'g',
)

/** What stands in for one field. Only `value` is selected. */
interface Slot {
  before?: string
  value?: string
  after?: string
  /** Sentences that are added to the hint. */
  note?: string
}

/** The template's text for a file about to be at `file`. Its line ends are LF, as the editor's offsets need. */
export function fillTemplate(template: Template, files: Files, file: string): Filled {
  const { path } = files
  const folder = path.dirname(file)
  const isToml = path.extname(file) === '.toml'
  let found: FoundCommands | undefined

  function slotFor(name: string | undefined): Slot {
    if (name === 'scope') return scopeSlot(file.replaceAll(path.sep, '/'))
    if (name === 'skill') return { value: asYaml(path.basename(folder)) }
    if (name === 'file') return { value: (isToml ? JSON.stringify : asYaml)(path.parse(file).name) }
    // A file in a tool's hidden folder is about the folder above.
    if (name === 'folder') return { value: folder.split(path.sep).findLast((part) => !part.startsWith('.')) }
    const task = TASKS.find((each) => each === name)
    return task ? commandSlot((found ??= findCommands(files, folder)), task) : {}
  }

  const body = plainText((isToml ? template.tomlBody : undefined) ?? template.body)
  const filled: Filled = { text: '', fields: [] }
  let done = 0
  for (const { 0: whole, 1: name, 2: written = '', index } of body.matchAll(FIELD)) {
    const { before = '', value = '', after = '', note } = slotFor(name)
    filled.text += body.slice(done, index) + before
    const from = filled.text.length
    const hint = note ? [written.trim().replace(/\.$/, ''), note].filter(Boolean).join('. ') : written.trim()
    filled.fields.push({ from, to: from + value.length, hint })
    filled.text += value + after
    done = index + whole.length
  }
  filled.text += body.slice(done)
  return filled
}

function commandSlot({ commands, problems }: FoundCommands, task: ProjectTask): Slot {
  const found = commands[task]
  return found ? { value: found.command, note: `From ${code(found.source)}.` } : { note: problems.join(' ') }
}

/** A personal folder of rules can be anywhere, so there the ending decides, and then whose folder it lies in. */
function scopeSlot(slashed: string): Slot {
  const at = slashed.toLowerCase()
  const known = agents.flatMap(({ names }) => names.rules ?? []).filter(({ scope }) => scope)
  const depth = ({ folder }: RuleFolder): number => at.lastIndexOf(`/${folder}/`)
  const fit = ({ ending }: RuleFolder): number => (at.endsWith(ending) ? ending.length : 0)
  const owned = agents
    .filter(({ hallmarks, installed }) =>
      [...(hallmarks?.folders ?? []), ...installed.folders].some((own) => at.includes(`/${own.replace(/^~\//, '')}/`)),
    )
    .flatMap(({ names }) => names.rules?.[0] ?? [])
  const own = (rules: RuleFolder): number => Number(owned.includes(rules))
  const [best] = known.sort((a, b) => depth(b) - depth(a) || fit(b) - fit(a) || own(b) - own(a))
  const { key, isBare, needs } = best?.scope ?? {}
  if (!key) return {}
  const before = `${needs ? `${needs}\n` : ''}${key}: `
  return isBare ? { before } : { before: `${before}"`, after: '"' }
}

/** In quotes only where YAML would take it for something other than this text. */
function asYaml(name: string): string {
  const isPlain = /^[a-z][\w-]*$/i.test(name) && !/^(true|false|null)$/i.test(name)
  return isPlain ? name : JSON.stringify(name)
}
