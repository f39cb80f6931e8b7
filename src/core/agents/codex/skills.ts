import type { Skills } from '../../agent-kit/agent'
import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { entriesOf, folderNameOf, leftOut, readSkill, withEntries } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { slashRelative } from '../../disk/paths'
import { parseJson, valueAt } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { byteOrder } from '../../text/order'
import { isBlank, SPACE } from '../../text/space'
import { readConfig, setting, type Config } from './config'
import { fieldsOf } from './front-matter'
import { searchFolder, skillFolders, type SkillFolder } from './skill-folders'
import { switchesIn } from './skill-switches'

const MAX_NAME = 64
const PLUGIN_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin']
const LISTING_ORDER: SkillFolder['owner'][] = ['system', 'project', 'personal']
// About where the list ends with the default model. Codex counts estimated tokens, its built-in skills included.
const LISTING_BYTES = 21_000

export function skills(run: Run): Skills {
  run.assume('The skills built into Codex, and those of plugins or an account, are not shown.')
  const config = readConfig(run)
  const folders = skillFolders(run, config)
  const switchOff = switches(run, config)
  const firstAt = new Map<string, string>()

  function skillsIn({ path: folder, owner }: SkillFolder): Skill[] {
    if (owner === 'built-in') return []
    return searchFolder(run, folder).flatMap(({ path, skipped }) => {
      if (skipped) return leftOut(run, path, 'skipped', skipped)
      const real = run.files.realPath(path) ?? path
      const other = firstAt.get(real)
      if (other === path) return []
      const skill = skillAt(run, path, real)
      if (other === undefined) firstAt.set(real, path)
      if (skill.state !== 'offered') return skill
      if (other === undefined) return switchOff(skill, real)
      return { ...skill, state: 'shadowed', other, reason: `It is the same file as ${run.show(other)}, found first.` }
    })
  }

  const searched = folders.map((folder) => ({ ...folder, found: skillsIn(folder) }))
  // Only the folders that give a skill get an alias.
  const aliased = searched.filter(
    ({ owner, found }) => owner === 'built-in' || found.some(({ state }) => state === 'offered'),
  )
  const hasDescriptions = setting(config.all, 'features', 'omit_skill_descriptions')?.value === false
  for (const [index, folder] of aliased.entries()) {
    folder.found = withEntries(folder.found, ({ name, description, path = '' }) => {
      const location = `r${index}/${slashRelative(run.path, folder.path, path)}`
      return `- ${name}: ${hasDescriptions ? `${description} ` : ''}(file: ${location})`
    })
  }

  const found = LISTING_ORDER.flatMap((owner) =>
    searched
      .flatMap((folder) => (folder.owner === owner ? folder.found : []))
      .sort((a, b) => byteOrder(a.name, b.name) || byteOrder(a.path ?? '', b.path ?? '')),
  )
  const entries = entriesOf(found)
  const roots = aliased.flatMap(({ path, owner }, index) =>
    owner === 'built-in' ? [] : `- \`r${index}\` = \`${path}\``,
  )
  const listing = entries.length > 0 ? ['### Skill roots', ...roots, '### Available skills', ...entries].join('\n') : ''
  const used = Buffer.byteLength(listing)
  if (used > LISTING_BYTES) {
    run.warn(
      'The skill list is too long for Codex’s default model. Codex will shorten descriptions or leave out the last skills, and this preview shows them all.',
    )
  }
  return { found, listing, budget: { used, max: LISTING_BYTES, unit: 'bytes' } }
}

function skillAt(run: Run, path: string, real: string): Skill {
  return readSkill(run, path, (file) => {
    const fields = fieldsOf(file)
    if ('rejected' in fields) return fields
    const name = fields.name || folderNameOf(run, real)
    if ([...name].length > MAX_NAME) return { rejected: `Its name is longer than ${MAX_NAME} characters.` }
    const plugin = pluginOf(run, real)
    return { name: plugin === undefined ? name : `${plugin}:${name}`, description: fields.description }
  })
}

function pluginOf(run: Run, real: string): string | undefined {
  for (const folder of walkUp(run, run.path.dirname(real))) {
    const manifests = PLUGIN_FOLDERS.map((name) => run.path.join(folder, name, 'plugin.json'))
    const at = manifests.find((manifest) => run.files.isFile(manifest))
    const manifest = at && parseJson(run.files.text(at) ?? '').value
    if (manifest === undefined) continue
    const name = valueAt(manifest, 'name')
    return typeof name === 'string' && !isBlank(name, SPACE.unicode) ? name : run.path.basename(folder)
  }
  return undefined
}

/** Applies the three means of keeping a valid skill out of the list. */
function switches(run: Run, { all }: Config): (skill: Skill, real: string) => Skill {
  const { path } = run
  const listed = setting(all, 'skills', 'include_instructions')
  const entries = switchesIn(run)
  const lastByName = new Map(entries.map(({ name }, index) => [name, index]))
  const lastByPath = new Map(entries.map(({ real }, index) => [real, index]))

  return (skill, real) => {
    const last = entries[Math.max(lastByName.get(skill.name) ?? -1, lastByPath.get(real) ?? -1)]
    if (last?.isOff) {
      return { ...skill, state: 'disabled', reason: `\`skills.config\` in ${run.show(last.file)} turns it off.` }
    }
    const policy = path.join(path.dirname(real), 'agents', 'openai.yaml')
    if (forbidsImplicitUse(run, policy)) {
      const reason = `${run.show(policy)} sets \`allow_implicit_invocation\` to false, so you must type \`$${skill.name}\`.`
      return { ...skill, state: 'explicit', reason }
    }
    if (listed?.value !== false) return skill
    const reason = `\`skills.include_instructions\` is false in ${run.show(listed.path)}, so no skill is listed.`
    return { ...skill, state: 'disabled', reason }
  }
}

function forbidsImplicitUse(run: Run, policy: string): boolean {
  const [yaml = '', key] = [run.files.text(policy), 'allow_implicit_invocation']
  if (!yaml.includes(key)) return false
  const { value, error } = parseYaml(yaml)
  if (error) run.warn(`${run.show(policy)} does not parse: ${error}. This preview takes Codex to ignore it.`)
  return valueAt(value, 'policy', key) === false
}
