import type { Skills } from '../../agent-kit/agent'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { leftOut, readSkill, settleNames } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { walkFolder } from '../../agent-kit/walk-folder'
import { codeUnitOrder } from '../../text/order'
import { BUILT_IN, entryOf, inListingOrder, withinBudget, type SkillPlace } from './listing'
import { contentsOf, markdownAt, placesOf } from './manifest'
import { alongChain, configFolder, foldersIn } from './places'
import { settingsFile, skillSettings } from './settings'
import { parseSkill } from './skill-file'

export const SKILL_FOLDERS = ['.github/skills', '.agents/skills', '.claude/skills']
export const COMMAND_FOLDER = '.claude/commands'

export function personalSkillFolders(run: Run): string[] {
  const own = run.path.join(configFolder(run), 'skills')
  return run.env.COPILOT_HOME ? [own] : [own, run.inHome('.agents/skills')]
}

export function skills(run: Run): Skills {
  const { folders, disabled } = skillSettings(run)
  const places = new Map<string | undefined, SkillPlace>()
  const gather = (place: SkillPlace, found: Skill[]): Skill[] =>
    found.filter(({ path }) => !places.has(path) && places.set(path, place))
  const inProject = (name: string, search: typeof skillsIn): Skill[] =>
    alongChain(run, name).flatMap((folder) =>
      gather(folder === run.path.join(run.realCwd, name) ? 'cwd' : 'above', search(run, folder)),
    )
  const inPlugins = (kind: 'skills' | 'commands', search: typeof skillsIn): Skill[] =>
    contentsOf(run).flatMap((contents) => {
      const { plugin } = contents
      const found = placesOf(run, contents, kind).flatMap((at) => search(run, at))
      return gather(
        'plugin',
        found.map((skill) => ({ ...skill, plugin: plugin.name, ...whyNotLoaded(plugin) })),
      )
    })
  const extraFolders = [...foldersIn(run, 'COPILOT_SKILLS_DIRS'), ...folders]
  const met = eachFileOnce(run, [
    ...SKILL_FOLDERS.flatMap((name) => inProject(name, skillsIn)),
    ...personalSkillFolders(run).flatMap((folder, at) => gather(at === 0 ? 'config' : 'shared', skillsIn(run, folder))),
    ...inPlugins('skills', skillsIn),
    ...extraFolders.flatMap((folder) => gather('extra', skillsIn(run, folder))),
    ...inProject(COMMAND_FOLDER, commandsIn),
    ...inPlugins('commands', commandsIn),
  ])

  const placeOf = ({ path }: Skill): SkillPlace => places.get(path) ?? 'cwd'
  const found = settleNames(run, withClashesRenamed(met), 'first').map((skill): Skill => {
    if (!isUsable(skill)) return skill
    if (namesOf(skill).some((name) => disabled.includes(name))) {
      return { ...skill, state: 'disabled', reason: `\`disabledSkills\` in ${run.show(settingsFile(run))} names it.` }
    }
    if (skill.isCommand && BUILT_IN.has(skill.name)) {
      return { ...skill, state: 'shadowed', reason: 'A built-in skill has the same name, and wins.' }
    }
    return skill.state === 'offered' ? { ...skill, entry: entryOf(skill, placeOf(skill)) } : skill
  })
  return withinBudget(run, inListingOrder(found, placeOf))
}

/** Skills of one name from several plugins each become `PLUGIN:NAME`, unless an earlier skill hides them all. */
function withClashesRenamed(met: readonly Skill[]): Skill[] {
  const owners = new Map<string, (string | undefined)[]>()
  const competes = (skill: Skill): boolean => isUsable(skill) && !skill.isCommand
  for (const { name, plugin } of met.filter(competes)) owners.set(name, [...(owners.get(name) ?? []), plugin])
  return met.map((skill) => {
    const { name, plugin } = skill
    if (plugin === undefined || !competes(skill)) return skill
    const rivals = owners.get(name) ?? []
    const clashes = rivals[0] !== undefined && rivals.some((other) => other !== undefined && other !== plugin)
    return clashes ? { ...skill, name: `${plugin}:${name}` } : skill
  })
}

/** A plugin's skill goes by its plain name and by `PLUGIN:NAME`. */
function namesOf({ name, plugin }: Skill): string[] {
  if (plugin === undefined) return [name]
  const prefix = `${plugin}:`
  return [name, name.startsWith(prefix) ? name.slice(prefix.length) : prefix + name]
}

const isUsable = ({ state }: Skill): boolean => state === 'offered' || state === 'explicit'

function skillsIn(run: Run, top: string): Skill[] {
  const { path, files } = run
  const found: Skill[] = []

  /** Takes the folder's skill if it is one, and otherwise says whether to search it. */
  function searches(folder: string): boolean {
    const at = path.join(folder, 'SKILL.md')
    const isHidden = folder !== top && path.basename(folder).startsWith('.')
    if (!files.isPresent(at)) return !isHidden
    found.push(
      isHidden
        ? leftOut(run, at, 'skipped', 'Its folder’s name starts with a dot, and Copilot CLI skips those.')
        : readSkill(run, at, (file, folderName) => parseSkill(file, folderName, false)),
    )
    return !isHidden && !files.isFile(at)
  }

  const others = searches(top) ? walkFolder(run, top, { enters: (folder) => searches(folder.path) }) : []
  for (const { path: at } of others) {
    const name = path.basename(at)
    if (name !== 'SKILL.md' && name.toLowerCase() === 'skill.md') {
      found.push(leftOut(run, at, 'skipped', 'Copilot CLI needs the name spelled exactly `SKILL.md`.'))
    }
  }
  return found.sort((a, b) => codeUnitOrder(a.path ?? '', b.path ?? ''))
}

function commandsIn(run: Run, place: string): Skill[] {
  return markdownAt(run, place).map((at) => {
    const name = run.path.basename(at).slice(0, -'.md'.length)
    const skill = run.path.basename(at).startsWith('.')
      ? leftOut(run, at, 'skipped', 'Its name starts with a dot, and Copilot CLI skips those.')
      : readSkill(run, at, (file) => parseSkill(file, name, true))
    return { ...skill, name: isUsable(skill) ? skill.name : name, isCommand: true }
  })
}

/** A skill that links make reachable by several paths counts once, even if each gives it another name. */
function eachFileOnce(run: Run, met: readonly Skill[]): Skill[] {
  const firstOf = new Map<string | undefined, string>()
  const parentOf = (at: string): string => run.path.dirname(run.path.dirname(at))
  return met.map((skill) => {
    if (!isUsable(skill) || skill.isCommand || skill.path === undefined) return skill
    const real = run.files.realPath(run.path.dirname(skill.path))
    const other = firstOf.get(real)
    if (other === undefined) {
      firstOf.set(real, skill.path)
      return skill
    }
    if (parentOf(other) === parentOf(skill.path)) {
      run.warn(`${run.show(other)} and ${run.show(skill.path)} are one file, and Copilot CLI may take either.`)
    }
    return { ...skill, state: 'shadowed', other, reason: `It is the same file as ${run.show(other)}.` }
  })
}
