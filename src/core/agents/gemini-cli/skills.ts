import type { Skills } from '../../agent-kit/agent'
import { whyNotLoaded } from '../../agent-kit/not-loaded'
import type { Run } from '../../agent-kit/run'
import { entriesOf, leftOut, readSkill, settleNames, withEntries, xmlEntry } from '../../agent-kit/skill-steps'
import type { Skill, SkillState } from '../../agent-kit/types'
import { walkFolder, type Walked } from '../../agent-kit/walk-folder'
import { stringsIn, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { whyUnlisted } from './base-prompt'
import { extensionsOf, withPaths } from './extensions'
import { parseSkill } from './front-matter'
import { inGeminiHome } from './places'
import { falseIn, settingsOf } from './settings'
import { relyOn } from './trust'

export const SKILL_FOLDERS = ['.gemini/skills', '.agents/skills']

export function personalSkillFolders(run: Run): string[] {
  return SKILL_FOLDERS.map((folder) => inGeminiHome(run, folder))
}

export function projectSkillFolders(run: Run): string[] {
  const personal = personalSkillFolders(run)
  return SKILL_FOLDERS.map((folder) => run.path.join(run.realCwd, folder)).filter((at) => !personal.includes(at))
}

export function skills(run: Run): Skills {
  const { trust } = settingsOf(run)
  const extension = extensionsOf(run).flatMap((from) =>
    skillsIn(run, run.path.join(from.folder, 'skills')).map((skill) => ({
      ...skill,
      description: withPaths(run, from, skill.description),
      plugin: from.plugin.name,
      ...whyNotLoaded(from.plugin),
    })),
  )
  const personal = personalSkillFolders(run).flatMap((folder) => skillsIn(run, folder))
  const project = projectSkillFolders(run).flatMap((folder) => skillsIn(run, folder))
  if (project.length > 0) relyOn(run, trust)

  const settled = settleNames(
    run,
    [...extension, ...personal, ...withheld(project, 'untrusted', trust.refusal)],
    'last',
  )
  const whyOff = switches(run)
  const allowed = settled.flatMap((skill) => withheld([skill], 'disabled', whyOff(skill.name)))
  const found = withEntries(
    withheld(allowed, 'explicit', whyUnlisted(run, 'AgentSkills')),
    ({ name, description, path = '' }) => xmlEntry(name, description, path),
  )
  const entries = entriesOf(found).join('\n')
  return { found, listing: entries && `<available_skills>\n${entries}\n</available_skills>` }
}

/** Takes back the offer of these skills, if there is a reason to. */
function withheld(found: Skill[], state: SkillState, reason: string | undefined): Skill[] {
  return found.map((skill) => (reason && skill.state === 'offered' ? { ...skill, state, reason } : skill))
}

function switches(run: Run): (name: string) => string | undefined {
  const { layers } = settingsOf(run)
  const allOff = falseIn(run, 'skills', 'enabled')
  if (allOff) return () => allOff
  const listedIn = new Map<string, string>()
  for (const layer of layers) {
    for (const name of stringsIn(valueAt(layer.values, 'skills', 'disabled')))
      listedIn.set(name.toLowerCase(), layer.path)
  }
  return (name) => {
    const at = listedIn.get(name.toLowerCase())
    return at && `\`skills.disabled\` in ${run.show(at)} lists it.`
  }
}

function skillsIn(run: Run, folder: string): Skill[] {
  const { path, files } = run
  // A folder with no skill of its own may be a group of them. Those are looked at only to say why they are left out.
  const enters = ({ path: at, names }: Walked): boolean =>
    names.length === 1 ||
    (names.length === 2 && !isPassedOver(names[0]) && !files.isPresent(path.join(at, '..', 'SKILL.md')))
  const found = walkFolder(run, folder, { enters })
    .filter(({ path: at }) => path.basename(at).toLowerCase() === 'skill.md')
    .map(({ path: at, names }) => {
      const reason = whySkipped(names)
      return reason ? leftOut(run, at, 'skipped', reason) : readSkill(run, at, parseSkill)
    })

  const taken = new Set<string>()
  for (const { name } of found.filter(({ state }) => state === 'offered')) {
    if (taken.has(name)) {
      run.warn(
        `Several skills in ${run.show(folder)} are named ${code(name)}, and Gemini CLI may take any. This preview takes the last.`,
      )
    }
    taken.add(name)
  }
  return found
}

function isPassedOver(folderName = ''): boolean {
  return folderName.startsWith('.') || folderName === 'node_modules'
}

function whySkipped(names: readonly string[]): string | undefined {
  if (names.at(-1) !== 'SKILL.md') return 'Gemini CLI needs the name spelled exactly `SKILL.md`.'
  if (names.length > 2) return 'Gemini CLI looks only one folder down for skills.'
  return isPassedOver(names[0])
    ? 'Gemini CLI skips `node_modules` and folders whose names start with a dot.'
    : undefined
}
