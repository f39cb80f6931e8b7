import type { Skills } from '../../agent-kit/agent'
import { eachSkillOnce, matchesRead } from '../../agent-kit/applied-files'
import { frontMatterOf, patternsIn, textIn } from '../../agent-kit/loose-front-matter'
import type { Run } from '../../agent-kit/run'
import { leftOut, readSkill, type SkillReading } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { walkFolder } from '../../agent-kit/walk-folder'
import { valueAt } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { perContents, type SourceFile } from '../../text/source-file'
import { code, count, list } from '../../text/words'
import { subfolders } from './places'

const OWN_FOLDERS = ['.agents/skills', '.cursor/skills']
export const SKILL_FOLDERS = [...OWN_FOLDERS, '.claude/skills', '.codex/skills']
const MAX_NAMES_SHOWN = 3

export function skills(run: Run): Skills {
  run.assume('Cursor’s setting for third-party configuration is on, so `.claude/skills` and `.codex/skills` count.')
  const { project } = run.place
  const { working, read } = subfolders(run)
  const under = (top: string, names: readonly string[], folder = top): Skill[] =>
    names.flatMap((name) => skillsIn(run, run.path.join(top, name), folder))
  const met = [
    ...under(project, SKILL_FOLDERS),
    ...[...working, ...read].flatMap((folder) => under(folder, OWN_FOLDERS)),
    ...under(run.home, SKILL_FOLDERS, project),
  ]
  const found = eachSkillOnce(run, met)
  warnOfEqualNames(run, found)
  return { found, listing: '' }
}

/** `folder` is the part of the project that these skills speak for. */
function skillsIn(run: Run, top: string, folder: string): Skill[] {
  const skipped: Skill[] = []
  function enters({ path: at }: { path: string }): boolean {
    if (!run.path.basename(at).startsWith('.')) return true
    const file = run.path.join(at, 'SKILL.md')
    if (run.files.isPresent(file)) {
      skipped.push(leftOut(run, file, 'skipped', 'Its folder’s name starts with a dot, and Cursor skips those.'))
    }
    return false
  }
  const found = walkFolder(run, top, { enters })
    .filter(({ names }) => names.at(-1)?.toLowerCase() === 'skill.md')
    .map(({ path: at, names }) =>
      names.at(-1) === 'SKILL.md'
        ? readSkill(run, at, (file, folderName) => parseSkill(run, file, folderName, folder))
        : leftOut(run, at, 'skipped', 'Cursor’s docs ask for the name `SKILL.md`, spelled exactly so.'),
    )
  return [...found, ...skipped]
}

const yamlOf = perContents((file) => parseYaml(frontMatterOf(file)?.text ?? '').value)

function parseSkill(run: Run, file: SourceFile, folderName: string, folder: string): SkillReading {
  const fields = frontMatterOf(file)?.fields
  function text(key: string): string {
    const value = valueAt(yamlOf(file), key)
    return typeof value === 'string' ? value.trim() : textIn(fields?.get(key))
  }
  const invalid = (demand: string): SkillReading => ({
    rejected: `Cursor’s docs ask for ${demand}. They do not say what happens otherwise, so it may load all the same.`,
  })
  const skill = { name: text('name'), description: text('description') }
  if (!skill.name || !skill.description) return invalid('front matter with a `name` and a `description`')
  if (/[^a-z0-9-]/.test(skill.name)) return invalid('a `name` of lower-case letters, digits and hyphens')
  if (skill.name !== folderName) return invalid(`a \`name\` equal to its folder’s, ${code(folderName)}`)

  if (valueAt(yamlOf(file), 'disable-model-invocation') === true || text('disable-model-invocation') === 'true') {
    return { ...skill, state: 'explicit', reason: 'It has `disable-model-invocation: true`, so only you can call it.' }
  }
  const patterns = patternsIn(fields?.get('paths'))
  if (patterns.length === 0 || matchesRead(run, file.path, folder, patterns)) return skill
  const reason = `Cursor offers it only while it works on a file that matches ${list(patterns.map(code), 'or')}.`
  return { ...skill, state: 'skipped', reason }
}

function warnOfEqualNames(run: Run, found: readonly Skill[]): void {
  const seen = new Set<string>()
  const contested = new Set<string>()
  for (const { name } of found.filter(({ state }) => state === 'offered')) {
    if (seen.has(name)) contested.add(code(name))
    seen.add(name)
  }
  if (contested.size === 0) return
  const names = [...contested].slice(0, MAX_NAMES_SHOWN)
  if (contested.size > names.length) names.push(count(contested.size - names.length, 'more name'))
  run.warn(`Several skills go by ${list(names)}. Cursor’s docs do not say which of them the model gets.`)
}
