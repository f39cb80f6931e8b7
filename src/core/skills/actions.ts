// Changes to whole skills. A skill is named by its real file.
import { InputError } from '../base/input-error'
import { contentsAt, replacing } from '../changes/change'
import { filesAfter, type Plan } from '../changes/plan'
import { ABSENT, type Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import { isWithin } from '../disk/paths'
import { code, list } from '../text/words'
import { bundleIn, leftOutOf, namesIn } from './bundle'
import { carried, filling, proveCarried } from './bundle-copy'
import { bundleFolder, movableFolder, removableFolder, type Located } from './bundle-folder'
import { withName } from './with-name'

/** The links that would dangle or lead to no skill if it went: those to its folder, and those to its file. */
export function linksTo(files: Files, { path: file, paths = [] }: Located): string[] {
  const { path } = files
  const entries = paths.flatMap((at) => [at, path.dirname(at)]).map((at) => entryAt(files, at))
  // A link to a folder that holds more than this skill is still needed.
  const targets = [file, bundleFolder(files, { path: file, paths })]
  return [...new Set(entries)].filter((at) => files.isLink(at) && targets.includes(files.realPath(at)))
}

export function linkTo(files: Files, at: string, target: string): Write {
  const from = files.path.dirname(entryAt(files, at))
  return replacing(files, at, { kind: 'link', target: files.path.relative(from, target) })
}

function removal(files: Files, folder: string): Plan {
  const { path } = files
  const left = leftOutOf(files, folder)
  const notes = left.length > 0 ? [`Foreword leaves ${list(left.map(code))} behind in ${code(folder)}.`] : []
  if (left.includes('.git')) {
    notes.push(
      `${code(path.basename(folder))} is a git clone, and Foreword never touches \`.git\`. Its commits stay there, and git will show its files as deleted. Move or delete \`.git\` yourself.`,
    )
  }
  const writes = [...bundleIn(files, folder).keys()].map((name) => replacing(files, path.join(folder, name), ABSENT))
  return { writes, notes }
}

export function planDelete(files: Files, skill: Located): Plan {
  const folder = removableFolder(files, skill)
  const links = linksTo(files, skill).filter((at) => !folder || !isWithin(files.path, folder, at))
  const unlinking = links.map((at) => replacing(files, at, ABSENT))
  if (folder) {
    const { writes, notes } = removal(files, folder)
    return { writes: [...unlinking, ...writes], notes }
  }
  const around = bundleFolder(files, skill)
  return {
    writes: [...unlinking, replacing(files, skill.path, ABSENT)],
    notes: around ? [`${code(around)} is not in a skills folder, so its other files stay.`] : [],
  }
}

export function planCopy(files: Files, from: string, to: string): Plan {
  const [source, target] = [files.realPathSoFar(from), entryAt(files, to)]
  if (source === target || files.realPath(to) === source)
    return { writes: [], notes: [`${code(to)} is already this same skill.`] }
  if (isWithin(files.path, source, target) || isWithin(files.path, target, source)) {
    throw new InputError(`${from} and ${to} lie inside one another.`)
  }
  const plan = filling(files, to, carried(files, source, to))
  // The original has to stay whole too: it may have links into the folder that is replaced.
  for (const folder of [to, source]) proveCarried(files, plan.writes, source, folder)
  return plan
}

export function planMove(files: Files, skill: Located, to: string): Plan {
  const { path } = files
  const [from, target] = [movableFolder(files, skill), entryAt(files, to)]
  if (isWithin(path, from, target) || isWithin(path, target, from)) return planCopy(files, from, to)
  // If `to` is or holds a link to the skill, the skill takes the link's place.
  const copy = filling(files, to, carried(files, from, to))
  const links = linksTo(files, skill).filter((at) => ![from, target].some((folder) => isWithin(path, folder, at)))
  const gone = removal(files, from)
  const writes = [...copy.writes, ...links.map((at) => replacing(files, at, ABSENT)), ...gone.writes]
  proveCarried(files, writes, from, to)
  return { writes, notes: [...(files.realPath(to) === from ? [] : copy.notes), ...gone.notes] }
}

/** Renames the folder, the `name` in the front matter, and the links to it. */
export function planRename(files: Files, skill: Located, name: string): Plan {
  const { path } = files
  const from = movableFolder(files, skill)
  const to = path.join(path.dirname(from), name)
  if (to === from) return { writes: [naming(files, skill, name)], notes: [] }
  if (entryAt(files, to) === from)
    throw new InputError('This disk ignores letter case. Give the skill another name first, and then this one.')
  const links = linksTo(files, skill).filter((at) => !isWithin(path, from, at))
  const gone = removal(files, from)
  return { writes: renamedCopy(files, skill, to, links, gone.writes), notes: gone.notes }
}

/** Copies a skill to `to` under that folder's name, renames these links and aims them there, and then makes `removals`. */
export function renamedCopy(
  files: Files,
  skill: Located,
  to: string,
  links: readonly string[],
  removals: readonly Write[],
): Write[] {
  const { path } = files
  const [from, name] = [path.dirname(skill.path), path.basename(to)]
  const relinks = links.flatMap((at) => {
    const isFolder = files.isFolder(at)
    const holder = path.join(isFolder ? at : path.dirname(at), '..', name)
    if (files.isPresent(holder)) throw new InputError(`${holder} is there already.`)
    const made = isFolder
      ? linkTo(files, holder, to)
      : linkTo(files, path.join(holder, path.basename(at)), path.join(to, path.basename(skill.path)))
    return [replacing(files, at, ABSENT), made]
  })
  // What an earlier rename left behind, such as `.git`, is not in the way.
  const isBare = !files.isLink(to) && files.isFolder(to) && namesIn(files, to).length === 0
  if (files.isPresent(to) && !isBare) throw new InputError(`${to} is there already.`)
  const named = filesAfter(files, [naming(files, skill, name)])
  const writes = [...filling(files, to, carried(named, from, to)).writes, ...relinks, ...removals]
  proveCarried(named, writes, from, to)
  return writes
}

function naming(files: Files, skill: Located, name: string): Write {
  return replacing(files, skill.path, withName(contentsAt(files, skill.path), name))
}
