import { perContents } from '../text/source-file'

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
  const keys: HeaderKey[] = []
  for (const [index, line] of (header ?? '').split(/\r?\n/).entries()) {
    const [, key, value = ''] = /^(\w[\w-]*):(.*)/.exec(line) ?? []
    const last = keys.at(-1)
    if (key) keys.push({ key, line: index + 2, value })
    else if (last && !line.trimStart().startsWith('#')) last.value += `\n${line}`
  }
  return keys.map((each) => ({ ...each, value: each.value.replace(/[ \t]#.*/g, '').trim() }))
})
