// Changes to whole skills. A skill is named by its real file.
import { ABSENT, contentsAt, entryAt, isSame, replacing, type Contents, type Write } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import type { Plan } from '../changes/plan'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { InputError } from '../input-error'
import { code } from '../text/words'
import { bundleIn, folderOf, type Bundle } from './bundle'
import { isValidName, NAME_RULE } from './skill-file'

/** A skill's real file, and the other paths that lead to it. */
export interface Located {
  path: string
  paths: readonly string[]
}

export function ownFolder(files: Files, { path: file }: Pick<Located, 'path'>): string {
  const folder = folderOf(files, file)
  if (!folder)
    throw new InputError(`${file} has no folder of its own, so it is handled as a file: open it in the editor.`)
  return folder
}

/** The links that would dangle if the skill went: those to its folder, and those to its file. */
function linksTo(files: Files, { path: file, paths }: Located): string[] {
  const entries = paths.flatMap((at) => [at, files.path.dirname(at)]).map((at) => entryAt(files, at))
  const targets = [file, folderOf(files, file)]
  return [...new Set(entries)].filter((at) => files.isLink(at) && targets.includes(files.realPath(at)))
}

export function linkTo(files: Files, at: string, target: string): Write {
  const from = files.path.dirname(entryAt(files, at))
  return replacing(files, at, { kind: 'link', target: files.path.relative(from, target) })
}

function removal(files: Files, skill: Located): Write[] {
  const folder = folderOf(files, skill.path)
  if (folder && files.isPresent(files.path.join(folder, '.git'))) {
    throw new InputError(`${folder} is a repository of its own. Foreword does not move or delete those.`)
  }
  const own = folder ? [...bundleIn(files, folder).keys()].map((name) => files.path.join(folder, name)) : [skill.path]
  return own.map((at) => replacing(files, at, ABSENT))
}

export function planDelete(files: Files, skill: Located): Plan {
  return {
    writes: [...linksTo(files, skill).map((at) => replacing(files, at, ABSENT)), ...removal(files, skill)],
    notes: [],
  }
}

/** Makes a folder hold exactly this bundle. */
function filling(files: Files, folder: string, bundle: Bundle): Plan {
  const { path } = files
  // A link in the way gives place to the copy, and what it led to stays as it is.
  const inTheWay = files.isLink(folder) ? [replacing(files, folder, ABSENT)] : []
  const real = entryAt(files, folder)
  const old: Bundle =
    inTheWay.length === 0 && files.isPresent(folder) ? bundleIn(files, folder) : new Map<string, never>()
  const writes = [...new Set([...old.keys(), ...bundle.keys()])]
    .map((name): Write => {
      const [at, via] = [path.join(real, name), path.join(folder, name)]
      return {
        path: at,
        via: via === at ? undefined : via,
        before: old.get(name) ?? ABSENT,
        after: bundle.get(name) ?? ABSENT,
      }
    })
    .filter(({ before, after }) => !isSame(before, after))
  const isReplacing = writes.length > 0 && (old.size > 0 || inTheWay.length > 0)
  const note = `${code(folder)} is there already, and differs. It is replaced as shown below.`
  return { writes: [...inTheWay, ...writes], notes: isReplacing ? [note] : [] }
}

/** A link that leaves the skill's folder is aimed again, so that it leads to the same file from the new one. */
function carried(files: Files, from: string, to: string): Bundle {
  const { path } = files
  const bundle = bundleIn(files, from)
  for (const [name, contents] of bundle) {
    if (contents.kind !== 'link' || path.isAbsolute(contents.target)) continue
    const target = path.resolve(from, name, '..', contents.target)
    if (!isWithin(path, from, target))
      bundle.set(name, { kind: 'link', target: path.relative(path.join(entryAt(files, to), name, '..'), target) })
  }
  return bundle
}

export function planCopy(files: Files, from: string, to: string): Plan {
  const [source, target] = [files.realPathSoFar(from), entryAt(files, to)]
  if (source === target || files.realPath(to) === source)
    return { writes: [], notes: [`${code(to)} is this very skill already.`] }
  if (isWithin(files.path, source, target) || isWithin(files.path, target, source)) {
    throw new InputError(`${from} and ${to} lie inside one another.`)
  }
  return filling(files, to, carried(files, source, to))
}

export function planMove(files: Files, skill: Located, to: string): Plan {
  const from = ownFolder(files, skill)
  if (entryAt(files, to) === from) return planCopy(files, from, to)
  // If `to` is a link to the skill, the skill takes the link's place.
  const copy = files.realPath(to) === from ? filling(files, to, carried(files, from, to)) : planCopy(files, from, to)
  const links = linksTo(files, skill).filter((at) => at !== entryAt(files, to))
  return {
    writes: [...copy.writes, ...links.map((at) => replacing(files, at, ABSENT)), ...removal(files, skill)],
    notes: files.realPath(to) === from ? [] : copy.notes,
  }
}

/** Renames the folder, the `name` in the front matter, and the links to it. */
export function planRename(files: Files, skill: Located, name: string): Plan {
  const { path } = files
  if (!isValidName(name)) throw new InputError(NAME_RULE)
  const from = ownFolder(files, skill)
  const [to, fileName] = [path.join(path.dirname(from), name), path.basename(skill.path)]
  const renamed = withName(contentsAt(files, skill.path), name)
  if (to === from) return { writes: [replacing(files, skill.path, renamed)], notes: [] }

  const relinks = linksTo(files, skill).flatMap((at) => {
    const isFolder = files.isFolder(at)
    const holder = path.join(isFolder ? at : path.dirname(at), '..', name)
    if (files.isPresent(holder)) throw new InputError(`${holder} is there already.`)
    const made = isFolder
      ? linkTo(files, holder, to)
      : linkTo(files, path.join(holder, path.basename(at)), path.join(to, fileName))
    return [replacing(files, at, ABSENT), made]
  })
  if (files.isPresent(to)) throw new InputError(`${to} is there already.`)
  const { writes } = filling(files, to, bundleIn(files, from).set(fileName, renamed as never))
  return { writes: [...writes, ...relinks, ...removal(files, skill)], notes: [] }
}

function withName(contents: Contents, name: string): Contents {
  const text = editorText(contents)
  const end = text.startsWith('---') ? text.indexOf('\n---') : -1
  return end < 0
    ? contents
    : savedLike(contents, text.slice(0, end).replace(/^name:.*/m, `name: ${name}`) + text.slice(end))
}
