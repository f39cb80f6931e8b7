// A skill as its source has it.
import { InputError } from '../base/input-error'
import { editorText } from '../changes/edited-text'
import type { Bundle } from '../skills/bundle'
import { contentHash, treeId } from '../skills/origins/folder-hash'
import type { Installation } from '../skills/origins/lock-entry'
import { folderNameOf } from '../skills/origins/lock-file'
import type { SkillSource } from '../skills/origins/source'
import { readSkillFile } from '../skills/skill-file'
import { code } from '../text/words'
import { clashAmong, isSafeName, linkEnds } from './names'

/** A skill's folder in a source, not yet judged. */
export interface SourceFolder {
  /** From the source's top, with `/` between the parts. The top itself is ''. */
  folder: string
  /** Git's own, which also covers what is no part of a skill. */
  treeId?: string
  /** Its files, or why they are not read. */
  files: Bundle | string
}

export interface Upstream extends Installation {
  name: string
  folder: string
  /** All of its files, which the hashes are of. */
  files: Bundle
}

export const skillFileIn = (bundle: Bundle): string | undefined =>
  ['SKILL.md', 'skill.md'].find((name) => bundle.get(name)?.kind === 'file')

/** Throws for a skill that may not be installed. */
export function upstreamOf(source: SkillSource, { folder, files, treeId: id }: SourceFolder): Upstream {
  if (typeof files === 'string') throw new InputError(files)
  requireSafe(files)
  const own = skillFileIn(files)
  const contents = own && files.get(own)
  if (!contents) throw new InputError('Its `SKILL.md` is a link.')
  const given = readSkillFile(editorText(contents)).fields?.name
  const whole = `${source.kind === 'git' ? source.url.replace(/\.git$/, '') : source.path}/${folder}`
  const name = (typeof given === 'string' && given.trim()) || (whole.split(/[\\/:]/).findLast(Boolean) ?? '')
  requireSafeFolder(name)
  const skillPath = `${folder && `${folder}/`}${own}`
  return { name, folder, files, source, skillPath, contentHash: contentHash(files), treeId: id ?? treeId(files) }
}

export function requireSafeFolder(name: string): void {
  if (!isSafeName(folderNameOf(name)) || name.length > 255)
    throw new InputError(`${code(name.slice(0, 80))} is not a safe name for a folder.`)
}

function requireSafe(files: Bundle): void {
  const names = [...files.keys()]
  const unsafe = names.find((name) => !isSafeName(name))
  if (unsafe !== undefined) throw new InputError(`It holds ${code(unsafe)}, which is not a safe name for a file.`)
  const clash = clashAmong(names)
  if (clash) throw new InputError(clash)
}

/** The files that are written, and a sentence for each link that is not. On Windows a link needs a privilege. */
export function installable(files: Bundle, platform: NodeJS.Platform): { bundle: Bundle; leftOut: string[] } {
  const bundle = new Map(files)
  const leftOut: string[] = []
  for (const [name, end] of linkEnds(files)) {
    if (end !== undefined && platform !== 'win32') continue
    const copy = end === undefined ? undefined : files.get(end)
    if (copy) bundle.set(name, copy)
    else {
      bundle.delete(name)
      leftOut.push(`The link ${code(name)} is left out: it does not lead straight to a file of the skill.`)
    }
  }
  return { bundle, leftOut }
}
