import type { Skills } from '../../agent-kit/agent'
import { walkUp } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { leftOut, readSkill, settleNames } from '../../agent-kit/skill-steps'
import type { Skill } from '../../agent-kit/types'
import { walkFolder } from '../../agent-kit/walk-folder'
import { codeUnitOrder } from '../../text/order'
import { BUILT_IN, entryOf, withinBudget, type Location } from './listing'
import { configFolder, foldersIn } from './places'
import { settingsFile, skillSettings } from './settings'
import { parseSkill } from './skill-file'

export const SKILL_FOLDERS = ['.github/skills', '.agents/skills', '.claude/skills']
export const COMMAND_FOLDER = '.claude/commands'

export function personalSkillFolders(run: Run): string[] {
  const own = run.path.join(configFolder(run), 'skills')
  return run.env.COPILOT_HOME ? [own] : [own, run.inHome('.agents/skills')]
}

export function skills(run: Run): Skills {
  const settings = skillSettings(run)
  const home = run.files.realPath(run.home) ?? run.home
  const chain = walkUp(run, run.realCwd, run.repository?.top ?? home)
  const along = (name: string): string[] =>
    chain
      .filter((folder) => folder !== home || !name.startsWith('.claude/'))
      .map((folder) => run.path.join(folder, name))

  const locations = new Map<string | undefined, Location>()
  function gather(folders: readonly string[], location: Location, search = skillsIn): Skill[] {
    return folders
      .flatMap((folder) => search(run, folder))
      .filter(({ path }) => !locations.has(path) && locations.set(path, location))
  }
  const met = [
    ...gather(SKILL_FOLDERS.flatMap(along), 'project'),
    ...gather(personalSkillFolders(run), 'user'),
    ...gather([...foldersIn(run, 'COPILOT_SKILLS_DIRS'), ...settings.folders], 'custom'),
    ...gather(along(COMMAND_FOLDER), 'project', commandsIn),
  ]

  const found = settleNames(run, eachFileOnce(run, met), 'first').map((skill): Skill => {
    if (!isUsable(skill)) return skill
    if (settings.disabled.includes(skill.name)) {
      return { ...skill, state: 'disabled', reason: `\`disabledSkills\` in ${run.show(settingsFile(run))} names it.` }
    }
    if (skill.isCommand && BUILT_IN.has(skill.name)) {
      return { ...skill, state: 'shadowed', reason: 'A built-in skill has the same name, and wins.' }
    }
    return skill.state === 'offered'
      ? { ...skill, entry: entryOf(skill, locations.get(skill.path) ?? 'project') }
      : skill
  })
  return withinBudget(run, found)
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

function commandsIn(run: Run, folder: string): Skill[] {
  return run.files
    .sortedEntries(folder)
    .filter(({ name, kind }) => kind !== 'folder' && /\.md$/i.test(name))
    .map(({ name: fileName }) => {
      const at = run.path.join(folder, fileName)
      const name = fileName.slice(0, -'.md'.length)
      const skill = fileName.startsWith('.')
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
