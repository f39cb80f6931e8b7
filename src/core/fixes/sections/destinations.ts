// The files that a section can move to, and what each must begin with.
import type { Agent } from '../../agent-kit/agent'
import { InputError } from '../../base/input-error'
import { folderOfFile } from '../../changes/surroundings'
import { isInGit } from '../../disk/links'
import { isWithin } from '../../disk/paths'
import type { Place } from '../../disk/place'
import { readTypedPath } from '../../disk/typed-path'
import { pageFor, whyNoPagesFolder } from '../../findings/sections/pages'
import type { Section } from '../../findings/sections/sections'
import { candidatesFor } from '../../templates/candidates'
import { fillTemplate } from '../../templates/fill'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'

/** `file` is one of those that `filesFor` gives. `folder` is from the file's own folder, and `pattern` from the project's. */
export type Destination =
  | { kind: 'page' }
  | { kind: 'folder'; folder: string; file?: string }
  | { kind: 'rule'; name: string; pattern: string; file?: string }
  | { kind: 'skill'; name: string; description: string; file?: string }

/** Where sections are moved, and for whom. `top` is the project, or a folder in none for the personal files. */
export interface Setting {
  top: Place
  isPersonal: boolean
  agents: readonly Agent[]
}

/** The folder that a file speaks for. */
export function homeOf({ top, isPersonal }: Setting, file: SourceFile): string {
  const inside = [file.realPath, file.path].find((at) => isWithin(top.path, top.realCwd, top.canonical(at)))
  return inside && !isPersonal ? folderOfFile(top.files, top.realCwd, inside) : top.cwd
}

export function subfolderOf(setting: Setting, file: SourceFile, typed: string): string {
  const { top, isPersonal } = setting
  if (isPersonal) throw new InputError('A personal file has no subfolders.')
  const home = homeOf(setting, file)
  const folder = readTypedPath(top.machine, home, typed)
  const real = isWithin(top.path, home, folder) && !isInGit(folder) ? top.files.realPathSoFar(folder) : home
  if (real === home || !isWithin(top.path, home, real))
    throw new InputError(`Name a folder below ${code(top.show(home))}.`)
  if (!top.files.isFolder(real)) throw new InputError(`There is no folder ${code(top.show(folder))}.`)
  return real
}

/** The files that would do, the likeliest first. `taken` are those that the same change will write. */
export function filesFor(
  setting: Setting,
  file: SourceFile,
  section: Section,
  to: Destination,
  taken: string[] = [],
): [string, ...string[]] {
  const { top, isPersonal, agents } = setting
  const { path, files } = top
  if (to.kind === 'page') {
    const why = whyNoPagesFolder(top, file.realPath)
    if (why) throw new InputError(why)
    return [pageFor(top, file, section, taken)]
  }
  let all: string[]
  if (to.kind === 'folder') {
    const folder = subfolderOf(setting, file, to.folder)
    const rank = (at: string): number => Number(path.basename(at) === path.basename(file.realPath))
    all = candidatesFor(top.at(folder), agents, { purpose: 'package', agents: [], folder })
    all.sort((a, b) => rank(b) - rank(a))
  } else {
    const folder = isPersonal ? undefined : top.cwd
    all = candidatesFor(top, agents, { purpose: to.kind, agents: [], folder, name: to.name })
    const clash = all.find((at) => files.isPresent(to.kind === 'skill' ? path.dirname(at) : at))
    if (clash) throw new InputError(`There is a ${to.kind} of that name already: ${code(top.show(clash))}.`)
  }
  const [first, ...others] = all
  if (!first) throw new InputError(`None of your agents has a place for such a ${to.kind}.`)
  return [first, ...others]
}

export function frontMatterFor({ top }: Setting, to: Destination, target: string): string {
  const filled = (body: string): ReturnType<typeof fillTemplate> =>
    fillTemplate({ id: '', title: '', about: '', purpose: 'section', body }, top.files, target)
  if (to.kind === 'skill') {
    const description = to.description.trim().replace(/\s+/g, ' ')
    if (!description) throw new InputError('A skill needs a description, by which the model picks it.')
    return `---\n${filled('name: [[field skill]]').text}\ndescription: ${JSON.stringify(description)}\n---\n\n`
  }
  if (to.kind !== 'rule') return ''
  const pattern = to.pattern.trim()
  if (!pattern || /["\\\p{Cc}]/u.test(pattern))
    throw new InputError('A rule needs a pattern, such as `src/**/*.ts`, with no quotes or backslashes in it.')
  const { text, fields } = filled('[[field scope]]')
  const at = fields[0]?.from ?? 0
  return `---\n${text.slice(0, at)}${pattern}${text.slice(at)}\n---\n\n`
}
