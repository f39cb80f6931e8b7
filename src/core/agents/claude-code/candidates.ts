// What Claude Code makes of one skill or command file, before rivals and the budget have their say.
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { readSkill } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'
import { maxDescription } from './budget'
import { descriptionOf, escaped, isYes, scalar } from './description'
import { fieldsOf } from './front-matter'
import { scopingOf } from './patterns'
import { settingsOf } from './settings'
import type { SkillFile } from './skill-files'

export interface Candidate extends SkillFile {
  skill: Skill
  /** The `name` in its front matter, with its plugin's prefix. */
  title?: string
}

type Described = Pick<Skill, 'description' | 'listed' | 'reason'>

export function candidateOf(run: Run, found: SkillFile): Candidate {
  const { path, name, skipped, plugin, content } = found
  const place = content === undefined ? { path } : { definedIn: path }
  const base = { ...place, name, isCommand: found.isCommand || undefined, plugin: plugin?.name }
  const unloaded = plugin && whyNotLoaded(plugin)
  if (skipped) return { ...found, skill: { ...base, description: '', state: 'skipped', reason: skipped, ...unloaded } }

  let title: string | undefined
  const read = (file: SourceFile): Pick<Skill, 'name' | 'description'> & Partial<Skill> => {
    const own = found.isCommand ? '' : scalar(fieldsOf(file).fields.name)
    title = own && plugin ? `${plugin.name}:${own}` : own
    const cut = capped(run, descriptionOf(file, found.isCommand ? 'Custom command' : 'Skill', found.description))
    const standing = plugin ? standingInPlugin(file, found) : standingOf(run, file, found)
    return { name, ...cut, description: escaped(cut.description), ...standing }
  }
  const skill: Skill =
    content === undefined
      ? readSkill(run, path, read)
      : { state: 'offered', ...read(new SourceFile(path, path, '', new TextEncoder().encode(content))) }
  return { ...found, title, skill: { ...skill, ...base, ...unloaded } }
}

export function capped(run: Run, description: string): Described {
  const max = maxDescription(run)
  if (description.length <= max) return { description }
  const reason = `Its description is cut at ${number(max)} characters.`
  return { description: `${description.slice(0, max - 1)}…`, listed: 'cut', reason }
}

const EXPLICIT = { state: 'explicit', reason: 'It sets `disable-model-invocation`, so only you can call it.' } as const

/** What settings and front matter change about a skill's place in the listing. */
function standingOf(run: Run, file: SourceFile, { name, isCommand }: SkillFile): Partial<Skill> {
  const { fields, error } = fieldsOf(file)
  const override = settingsOf(run).get('skillOverrides', name)
  const reason =
    override && `${run.show(override.path)} sets it to ${code(scalar(override.value))} under \`skillOverrides\`.`
  if (override?.value === 'off') return { state: 'disabled', reason }
  if (override?.value === 'user-invocable-only') return { state: 'explicit', reason }
  if (isYes(fields['disable-model-invocation'])) return EXPLICIT
  if (!isCommand && scopingOf(file).patterns.length > 0) {
    return { state: 'skipped', reason: 'Claude Code announces it only once it reads a file that matches its `paths`.' }
  }
  if (override?.value === 'name-only') return { description: '', listed: 'name-only', reason }
  return error ? { reason: `Its front matter is ignored, because it does not parse: ${error}.` } : {}
}

function standingInPlugin(file: SourceFile, { description }: SkillFile): Partial<Skill> {
  const { fields, error } = fieldsOf(file)
  if (isYes(fields['disable-model-invocation'])) return EXPLICIT
  if (description || scalar(fields.description).trim() || scalar(fields.when_to_use)) return {}
  const cause = error ? `Its front matter does not parse: ${error}.` : 'It has no `description` or `when_to_use`.'
  return {
    state: 'explicit',
    reason: `${cause} Claude Code lists a plugin’s skill or command only with one of these keys.`,
  }
}
