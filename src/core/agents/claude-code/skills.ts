import type { Skills } from '../../agent-kit/agent'
import type { Run } from '../../agent-kit/run'
import { entriesOf, readSkill, shadowed } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import type { SourceFile } from '../../text/source-file'
import { code, number } from '../../text/words'
import { descriptionOf, scalar } from './description'
import { fieldsOf } from './front-matter'
import { scopingOf } from './patterns'
import { settingsOf } from './settings'
import { skillFiles, type SkillFile } from './skill-files'

const BUDGET = 30_000
// Built-in skills take an unknown share of the budget, so the doubt begins well before its end.
const SURE_TO_FIT = 20_000

interface Candidate extends SkillFile {
  skill: Skill
  /** The `name` in its front matter. */
  title?: string
}

export function skills(run: Run): Skills {
  run.assume('Built-in, plugin, managed and account skills are not shown.')
  const candidates = skillFiles(run).map((file) => candidateOf(run, file))
  const listable = firstOfEach(run, candidates, ({ path, skipped }) => (skipped ? undefined : run.files.realPath(path)))
  const settled = firstOfEach(run, listable, ({ name, skill }) => (skill.state === 'offered' ? name : undefined))

  const taken = new Set(settled.filter(({ skipped }) => !skipped).map(({ name }) => name))
  let used = 0
  const found = settled.map(({ skill, name, title }) => {
    if (skill.state !== 'offered') return skill
    const label = title && !/\s/.test(title) && !taken.has(title) ? `${name} (${title})` : name
    const entry = skill.description ? `- ${label}: ${skill.description}` : `- ${name}`
    used += entry.length + (used > 0 ? 1 : 0)
    return { ...skill, entry: used > BUDGET ? `- ${name}` : entry }
  })
  if (used > SURE_TO_FIT) {
    run.warn(
      `Claude Code lists about ${number(BUDGET)} characters of skills, its built-in ones included, so more of these may lose their descriptions than is shown. The budget depends on the model.`,
    )
  }
  return { found, listing: entriesOf(found).join('\n'), budget: { used, max: BUDGET, unit: 'characters' } }
}

function candidateOf(run: Run, found: SkillFile): Candidate {
  const { path, name, skipped } = found
  const base = { path, name, isCommand: found.isCommand || undefined }
  if (skipped) return { ...found, skill: { ...base, description: '', state: 'skipped', reason: skipped } }
  let title
  const skill = readSkill(run, path, (file) => {
    if (!found.isCommand) title = scalar(fieldsOf(file).fields.name)
    const description = descriptionOf(file, found.isCommand ? 'Custom command' : 'Skill')
    return { name, description, ...standingOf(run, file, found) }
  })
  return { ...found, title, skill: { ...skill, ...base } }
}

/** What settings and front matter change about a skill's place in the listing. */
function standingOf(run: Run, file: SourceFile, { name, isCommand }: SkillFile): Partial<Skill> {
  const { fields, error } = fieldsOf(file)
  const override = settingsOf(run).get('skillOverrides', name)
  const reason =
    override && `${run.show(override.path)} sets it to ${code(scalar(override.value))} under \`skillOverrides\`.`
  if (override?.value === 'off') return { state: 'disabled', reason }
  if (override?.value === 'user-invocable-only') return { state: 'explicit', reason }
  if (/^(true|yes)$/i.test(scalar(fields['disable-model-invocation']))) {
    return { state: 'explicit', reason: 'It sets `disable-model-invocation`, so only you can call it.' }
  }
  if (!isCommand && scopingOf(file).patterns.length > 0) {
    return { state: 'skipped', reason: 'Claude Code announces it only once it reads a file that matches its `paths`.' }
  }
  if (override?.value === 'name-only') return { description: '', reason }
  return error ? { reason: `Its front matter is ignored, because it does not parse: ${error}.` } : {}
}

/** Marks all but the first with each key as shadowed. An undefined key takes no part. */
function firstOfEach(
  run: Run,
  candidates: readonly Candidate[],
  keyOf: (candidate: Candidate) => string | undefined,
): Candidate[] {
  const firsts = new Map<string | undefined, Candidate>()
  return candidates.map((candidate) => {
    const key = keyOf(candidate)
    const first = firsts.get(key)
    if (!first) {
      if (key !== undefined) firsts.set(key, candidate)
      return candidate
    }
    if (first.folder === candidate.folder) {
      run.warn(`The order of the disk decides between ${run.show(first.path)} and ${run.show(candidate.path)}.`)
    }
    const skill = shadowed(run, candidate.skill, first.skill)
    if (run.files.realPath(first.path) === run.files.realPath(candidate.path)) {
      skill.reason = `It is the same file as ${run.show(first.path)}, and Claude Code lists that once.`
    }
    return { ...candidate, skill }
  })
}
