// The files that `@path` words were meant to bring in, whether or not any agent takes them so.
import { Failure } from '../disk/disk'
import { expandHome } from '../disk/paths'
import type { Place } from '../disk/place'

const MAX_MENTIONS = 5000
const MAX_WORDS = 8
const CODE_OR_MENTION =
  /^ {0,3}(`{3}|~{3})[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]*`|(?<![^\s*(])@(?=([^\n\r`*#@]{1,1000}))/gm

export interface MeantImport {
  /** The real path of the file that holds the words. */
  importer: string
  line: number
  /** With its `@`, and any space in it. */
  text: string
  hasBareSpace: boolean
}

/** By the real path of each file that these mean to import, at any depth. */
export function meantImports(place: Place, importers: readonly string[]): Map<string, MeantImport[]> {
  const { files, path } = place
  const found = new Map<string, MeantImport[]>()
  const waiting = new Set(importers)
  let budget = MAX_MENTIONS
  for (const importer of waiting) {
    const file = files.open(importer)
    if (file instanceof Failure || !file.bytes.includes(0x40)) continue
    // Agents differ over where a path starts from in a file that is linked.
    const bases = [path.dirname(file.realPath), path.dirname(importer)]
    for (const { index, 2: rest } of file.text.matchAll(CODE_OR_MENTION)) {
      if (rest === undefined) continue
      if (--budget < 0) return found
      const named = fileNamed(place, bases, rest)
      if (!named) continue
      const { real, written } = named
      const mention = { importer: file.realPath, line: file.lineAt(index), text: `@${written}` }
      const all = found.get(real) ?? []
      all.push({ ...mention, hasBareSpace: /(?<!\\) /.test(written) })
      found.set(real, all)
      waiting.add(real)
    }
  }
  return found
}

/** The fewest words from the start of the text that name a file. */
function fileNamed(
  { files, path, machine }: Place,
  bases: readonly string[],
  text: string,
): { real: string; written: string } | undefined {
  const words = text.split(/(?<!\\) /, MAX_WORDS)
  for (let length = 1; length <= words.length; length++) {
    const written = words
      .slice(0, length)
      .join(' ')
      .replace(/[.,;:!?)\]}]{1,8}$/, '')
    const name = expandHome(path, machine.home, written.replace(/^["']|["']$/g, '').replaceAll('\\ ', ' '))
    // On Windows, even a look at `//host/share` makes a connection.
    if (/^[/\\]{2}/.test(name)) return undefined
    const at = bases.map((base) => path.resolve(base, name)).find((each) => files.isFile(each))
    if (at) return { real: files.realPath(at) ?? at, written }
  }
  return undefined
}
