import { perContents, type SourceFile } from '../text/source-file'

const MAX_LENGTH = 64 * 1024

export interface HeaderKey {
  key: string
  line: number
  /** The rest of its line and the lines below it, as written. */
  value: string
}

/** The top-level keys of front matter, read line by line, so that they can be named even if it is not valid YAML. */
export const headerKeysOf = perContents(({ text }): HeaderKey[] => {
  const [, header] = /^\uFEFF?---[ \t]*\r?\n([^]*?)(?<=\n)---/.exec(text.slice(0, MAX_LENGTH)) ?? []
  return keysIn(header ?? '', 2)
})

function keysIn(header: string, firstLine: number): HeaderKey[] {
  const keys: HeaderKey[] = []
  for (const [index, line] of header.split(/\r?\n/).entries()) {
    const [, key, value = ''] = /^(\w[\w-]*):(.*)/.exec(line) ?? []
    const last = keys.at(-1)
    if (key) keys.push({ key, line: index + firstLine, value })
    else if (last && !line.trimStart().startsWith('#')) last.value += `\n${line}`
  }
  return keys.map((each) => ({ ...each, value: each.value.replace(/[ \t]#.*/g, '').trim() }))
}

const OUT_OF_PLACE =
  /^\uFEFF?(?:\s|<!--(?:(?!-->)[^])*-->|#[^\n]*\n)*?(?<![^\n\uFEFF])[ \t]*---[ \t]*\r?\n((?:[\w-]+:.*\r?\n(?:[ \t]+\S.*\r?\n|- .*\r?\n)*)+)/
const MAX_OUT_OF_PLACE = 4096

/** The keys of what was meant as front matter, and is none: something comes before it, or it is never closed. */
export function unseenKeysOf(file: SourceFile): HeaderKey[] {
  const match = headerKeysOf(file).length === 0 && OUT_OF_PLACE.exec(file.text.slice(0, MAX_OUT_OF_PLACE))
  if (!match) return []
  const [whole, header = ''] = match
  return keysIn(header, file.lineAt(whole.length - header.length))
}
