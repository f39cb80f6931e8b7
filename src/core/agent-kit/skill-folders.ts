// Skills as most agents take them: each `SKILL.md` in a list of folders, with one winner for each name.
import type { SourceFile } from '../text/source-file'
import type { Skills } from './agent'
import type { Run } from './run'
import { entriesOf, leftOut, readSkill, settleNames, skillFilesIn, withEntries, type SkillReading } from './skill-steps'
import type { Skill } from './types'
import { isInProject, pathAt, type Where } from './where'

export interface SkillRules {
  /** In the order searched. */
  folders: readonly Where[]
  /** The folder that the project's are in. The working folder, with its links resolved, if not given. */
  base?: (run: Run) => string
  /** How many folders deep it searches, passing over hidden ones and links. Without it, only `NAME/SKILL.md` counts. */
  depth?: number
  skipsLinkedFolders?: boolean
  /** Why the project's skills are left out, if they are. Asked only when there are some. */
  distrust?: (run: Run) => string | undefined
  read: (file: SourceFile, folderName: string) => SkillReading
  /** Of two skills whose names have the same `nameKey`. */
  winner: 'first' | 'last'
  nameKey?: (name: string) => string
  /** What the model is told of the skills that are offered, if anything. */
  listing?: {
    order?: (a: Skill, b: Skill) => number
    entry: (skill: Skill) => string
    text: (entries: string) => string
  }
}

export function skillsByRules(run: Run, rules: SkillRules): Skills {
  const { winner, nameKey, listing } = rules
  const settled = settleNames(run, skillsMet(run, rules), winner, nameKey)
  if (!listing) return { found: settled, listing: '' }
  const found = withEntries(listing.order ? settled.sort(listing.order) : settled, listing.entry)
  const entries = entriesOf(found).join('')
  return { found, listing: entries && listing.text(entries) }
}

function skillsMet(run: Run, rules: SkillRules): Skill[] {
  const met = rules.folders.flatMap((where) =>
    skillsIn(run, rules, pathAt(run, where, rules.base?.(run))).map((skill) => ({ skill, where })),
  )
  const reason = met.some(({ where }) => isInProject(where)) ? rules.distrust?.(run) : undefined
  if (reason === undefined) return met.map(({ skill }) => skill)
  // Started in the home folder, the agent meets the personal skills again as the project's.
  const personal = new Set(met.flatMap(({ skill, where }) => (isInProject(where) ? [] : skill.path)))
  return met.flatMap(({ skill, where }): Skill | [] => {
    if (!isInProject(where)) return skill
    return personal.has(skill.path) ? [] : { ...skill, state: 'untrusted', reason }
  })
}

function skillsIn(run: Run, { depth, skipsLinkedFolders, read }: SkillRules, top: string): Skill[] {
  const { files, path } = run
  const behindLink = (at: string): Skill =>
    leftOut(run, at, 'skipped', `Its folder is a link, and ${run.agentName} does not enter those.`)

  function search(folder: string, levelsLeft: number): Skill[] {
    return files.sortedEntries(folder).flatMap(({ name, kind }) => {
      const at = path.join(folder, name)
      if (kind === 'folder') return levelsLeft > 0 && !name.startsWith('.') ? search(at, levelsLeft - 1) : []
      if (name === 'SKILL.md') return readSkill(run, at, read)
      const inside = path.join(at, 'SKILL.md')
      return kind === 'link' && files.isFile(inside) ? behindLink(inside) : []
    })
  }

  if (depth !== undefined) return search(top, depth)
  return skillFilesIn(run, top).map((at) =>
    skipsLinkedFolders && files.isLink(path.dirname(at)) ? behindLink(at) : readSkill(run, at, read),
  )
}
