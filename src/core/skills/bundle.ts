import { failed } from '../agent-kit/verdicts'
import { InputError } from '../base/input-error'
import { contentsAt } from '../changes/change'
import type { Contents } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { number } from '../text/words'
import { bundleFolder } from './bundle-folder'

const MAX_FILES = 2000
const MAX_BYTES = 64 * 1024 * 1024
export const NOT_PART = ['.git', 'node_modules']

/** A skill's files, by their names below its folder with `/` between the parts. */
export type Bundle = Map<string, Exclude<Contents, { kind: 'absent' }>>

/** The folder that belongs to a skill, for those who know only its real file. */
export function folderOf(files: Files, skillFile: string): string | undefined {
  return bundleFolder(files, { path: skillFile })
}

/** The names of all that a folder holds. Links are not followed. */
export function namesIn(files: Files, folder: string): string[] {
  return listing(files, folder).names
}

/** The names below a folder that are no part of a skill, and so are never copied or removed. */
export function leftOutOf(files: Files, folder: string): string[] {
  return listing(files, folder).leftOut
}

function listing(files: Files, folder: string): { names: string[]; leftOut: string[] } {
  const [names, leftOut]: [string[], string[]] = [[], []]
  const waiting = ['']
  for (const prefix of waiting) {
    const entries = files.entries(files.path.join(folder, prefix))
    if (entries instanceof Failure)
      throw new InputError(`${files.path.join(folder, prefix)} cannot be listed. ${failed(entries).reason}`)
    for (const { name, kind } of entries) {
      if (NOT_PART.includes(name)) leftOut.push(prefix + name)
      else if (kind === 'folder') waiting.push(`${prefix}${name}/`)
      else names.push(prefix + name)
    }
    if (names.length + waiting.length > MAX_FILES) {
      throw new InputError(
        `${folder} holds more than ${number(MAX_FILES)} files, the most that Foreword takes for a skill.`,
      )
    }
  }
  return { names: names.sort(), leftOut }
}

export function bundleIn(files: Files, folder: string): Bundle {
  const bundle: Bundle = new Map()
  let bytes = 0
  for (const name of namesIn(files, folder)) {
    const contents = contentsAt(files, files.path.join(folder, name))
    if (contents.kind === 'file') bytes += contents.bytes.length
    requireWithinSize(folder, bytes)
    if (contents.kind !== 'absent') bundle.set(name, contents)
  }
  return bundle
}

export function requireWithinSize(folder: string, bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new InputError(`${folder} holds more than 64 MiB, the most that Foreword takes for a skill.`)
}
