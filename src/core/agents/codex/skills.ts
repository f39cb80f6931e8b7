import type { Skills } from '../../agent-kit/agent'
import { walkUp } from '../../agent-kit/guidance-steps'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { folderNameOf, leftOut, readSkill } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { valueAt } from '../../formats/json'
import { parseYaml } from '../../formats/yaml'
import { readConfig, setting, type Config } from './config'
import { fieldsOf } from './front-matter'
import { listingOf } from './listing'
import { MANIFEST_FOLDERS, objectAt, prefixOf } from './manifest'
import type { Installed } from './plugins'
import { searchFolder, skillFolders, type SkillFolder } from './skill-folders'
import { switchesIn } from './skill-switches'

const MAX_NAME = 64
/** The built-in skills take a part of the budget, for which only the lengths of their descriptions matter. */
const BUILT_IN = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 }

export function skills(run: Run): Skills {
  run.assume('The skills built into Codex, and those of an account, are not shown.')
  const config = readConfig(run)
  const switchOff = switches(run, config)
  const firstAt = new Map<string, string>()

  function builtInSkills(folder: string): Skill[] {
    return Object.entries(BUILT_IN).map(([name, length]) => {
      const path = run.path.join(folder, name, 'SKILL.md')
      return switchOff({ name, description: 'x'.repeat(length), path, state: 'offered' }, path)
    })
  }

  function skillsIn(folder: SkillFolder): Skill[] {
    if (folder.owner === 'built-in') return builtInSkills(folder.path)
    const { from } = folder
    const notLoaded = from && whyNotLoaded(from.plugin)
    const found = searchFolder(run, folder).flatMap(({ path, skipped }): Skill | [] => {
      if (skipped) return leftOut(run, path, 'skipped', skipped)
      const real = run.files.realPath(path) ?? path
      const other = firstAt.get(real)
      if (other === path) return []
      const skill = skillAt(run, path, real, from)
      if (notLoaded) return { ...skill, ...notLoaded }
      if (other === undefined) firstAt.set(real, path)
      if (skill.state !== 'offered') return skill
      if (other === undefined) return switchOff(skill, real)
      return { ...skill, state: 'shadowed', other, reason: `It is the same file as ${run.show(other)}, found first.` }
    })
    return from ? found.map((skill) => ({ ...skill, plugin: from.plugin.name })) : found
  }

  const searched = skillFolders(run, config).map((folder) => ({ ...folder, found: skillsIn(folder) }))
  return listingOf(run, config, searched)
}

function skillAt(run: Run, path: string, real: string, from?: Installed): Skill {
  return readSkill(run, path, (file) => {
    const fields = fieldsOf(file)
    if ('rejected' in fields) return fields
    const name = fields.name || folderNameOf(run, real)
    if ([...name].length > MAX_NAME) return { rejected: `Its name is longer than ${MAX_NAME} characters.` }
    const { manifest } = from ?? {}
    const prefix = manifest ? prefixOf(run, manifest.value, manifest.folder) : prefixAbove(run, real)
    return { ...fields, name: prefix === undefined ? name : `${prefix}:${name}` }
  })
}

/** A manifest gives its prefix even to the skills of a plugin that is not installed. */
function prefixAbove(run: Run, real: string): string | undefined {
  for (const folder of walkUp(run, run.path.dirname(real))) {
    const manifests = MANIFEST_FOLDERS.map((name) => run.path.join(folder, name, 'plugin.json'))
    const at = manifests.find((manifest) => run.files.isFile(manifest))
    const manifest = at && objectAt(run, at).value
    if (manifest !== undefined) return prefixOf(run, manifest, folder)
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
  if (error) run.warn(`${run.show(policy)} does not parse: ${error}. This preview assumes that Codex ignores it.`)
  return valueAt(value, 'policy', key) === false
}
