// Which folder is a skill's own, and whether it may go with the skill.
import { InputError } from '../base/input-error'
import type { Files } from '../disk/files'
import { ancestors, chain, isWithin } from '../disk/paths'
import { code } from '../text/words'

const SKILLS = /^\.?skills?$/i

export interface Located {
  /** The skill's real file. */
  path: string
  /** The paths that lead to it. */
  paths?: readonly string[]
  /** The tops of the user's projects, which need not be repositories. */
  tops?: readonly string[]
}

function isTop(files: Files, { tops = [] }: Located, folder: string): boolean {
  return tops.includes(folder) || files.isPresent(files.path.join(folder, '.git'))
}

/** A folder of skills may itself be a link. One that lies above a project says nothing of the project's folders. */
export function isAmongSkills(files: Files, skill: Located, folder: string): boolean {
  const { path } = files
  const parent = path.dirname(folder)
  return [skill.path, ...(skill.paths ?? [])]
    .flatMap((at) => ancestors(path, at).filter((each) => SKILLS.test(path.basename(each))))
    .flatMap((each) => files.realPath(each) ?? [])
    .some(
      (home) =>
        home === parent ||
        (isWithin(path, home, parent) && !chain(path, home, parent).some((each) => isTop(files, skill, each))),
    )
}

/** The folder whose files come with a skill. A command, or a skill at the top of something larger, has none. */
export function bundleFolder(files: Files, skill: Located): string | undefined {
  const { path } = files
  const folder = path.dirname(skill.path)
  if (!/^skill\.md$/i.test(path.basename(skill.path)) || /^(skills?$|\.)/.test(path.basename(folder))) return undefined
  if (!isTop(files, skill, folder)) return folder
  // A repository is one skill only if it was put among skills whole: cloned there, or linked.
  const isInstalled = (at: string): boolean =>
    files.realPath(at) === folder && SKILLS.test(path.basename(path.dirname(at)))
  return [skill.path, ...(skill.paths ?? [])].map((at) => path.dirname(at)).some(isInstalled) ? folder : undefined
}

export function ownFolder(files: Files, skill: Located): string {
  const folder = bundleFolder(files, skill)
  if (!folder)
    throw new InputError(`${skill.path} has no folder of its own, so it is handled as a file: open it in the editor.`)
  return folder
}

/** The folder that goes when the skill goes. Outside a folder of skills it may hold anything, such as a package. */
export function removableFolder(files: Files, skill: Located): string | undefined {
  const folder = bundleFolder(files, skill)
  if (!folder || !isAmongSkills(files, skill, folder)) return undefined
  if (skill.tops?.includes(folder))
    throw new InputError(`${folder} is a project of its own. Foreword does not move or delete those.`)
  return folder
}

export function movableFolder(files: Files, skill: Located): string {
  const folder = ownFolder(files, skill)
  if (removableFolder(files, skill)) return folder
  throw new InputError(
    `${code(folder)} is not in a skills folder and may hold other work, so Foreword does not move or rename it. Copy the skill instead.`,
  )
}
