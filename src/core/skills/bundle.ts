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
const MAX_SOURCE_BYTES = 256 * 1024 * 1024
const SCRIPT = /\.(sh|bash|zsh|fish|py|rb|pl|php|[cm]?[jt]s|ps1|bat|cmd|exe)$/i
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
    requireWithinCount(folder, names.length + waiting.length)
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

export function requireWithinCount(folder: string, files: number): void {
  if (files > MAX_FILES)
    throw new InputError(
      `${folder} holds more than ${number(MAX_FILES)} files, the most that Foreword takes for a skill.`,
    )
}

export function requireSourceWithinSize(source: string, bytes: number): void {
  if (bytes > MAX_SOURCE_BYTES)
    throw new InputError(`The skills in ${source} come to more than 256 MiB. Name a folder with fewer of them.`)
}

export function sizeOf(bundle: Bundle): number {
  return [...bundle.values()].reduce((sum, each) => sum + (each.kind === 'file' ? each.bytes.length : 0), 0)
}

export const isScript = (name: string, isExecutable = false): boolean => isExecutable || SCRIPT.test(name)
