import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { spelledPath } from '../disk/spelling'

const MAX_MENTIONS = 10_000
export const CODE_OR_MENTION =
  /^ {0,3}(`{3}|~{3})[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]*`|(?<![^\s*(])@((?:\\ |[^\s`*#])+)/gm

/**
 * The files of a project that these import, at any depth. Agents differ in what they take for an import, so this is
 * the common ground: an `@path` outside code that names a file. It needs no preview, and so stays quick.
 */
export function importsOf(files: Files, top: string, importers: readonly string[]): string[] {
  const { path } = files
  const realTop = files.realPath(top) ?? top
  const met = new Set(importers)
  let mentions = 0
  for (const importer of met) {
    const file = files.open(importer)
    if (file instanceof Failure || !file.bytes.includes(0x40)) continue
    for (const [, , mention] of file.text.matchAll(CODE_OR_MENTION)) {
      if (mention === undefined || mention.length > 4096) continue
      if (++mentions > MAX_MENTIONS) break
      const at = path.resolve(path.dirname(importer), mention.replaceAll('\\ ', ' ').replace(/[.,;:!?)\]}]{1,8}$/, ''))
      const isInside = isWithin(path, top, at) && files.isFile(at) && isWithin(path, realTop, files.realPath(at) ?? '')
      if (isInside && !at.includes(`${path.sep}.git${path.sep}`)) met.add(spelledPath(files, at))
    }
  }
  return [...met].slice(importers.length)
}
