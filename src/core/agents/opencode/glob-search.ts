import type { Run } from '../../agent-kit/run'
import type { Entry } from '../../disk/disk'
import { globMatcher, isTooComplex } from '../../formats/glob'
import { byteOrder } from '../../text/order'
import { code, number } from '../../text/words'

const MAX_ENTRIES = 50_000
const MAX_ALTERNATIVES = 64

/** Finds the files that globs match, listing only the folders that they lead to. One cap holds for all its searches. */
export class GlobSearch {
  private seen = 0
  private readonly listed = new Map<string, readonly Entry[]>()

  constructor(private readonly run: Run) {}

  /** In byte order. `dot` says whether wildcards match names that start with a dot. */
  find(folder: string, pattern: string, dot: boolean): string[] {
    const { run } = this
    const braced = pattern.replace(
      /@\(([^(),|]*\|[^(),]*)\)/g,
      (_, choices: string) => `{${choices.replaceAll('|', ',')}}`,
    )
    const alternatives = isTooComplex(braced) || /[@+*?!]\(/.test(braced) ? undefined : expandBraces(braced)
    if (!alternatives) {
      run.warn(
        `Foreword does not run the pattern ${code(pattern)}, which is too complex. opencode may find files with it.`,
      )
      return []
    }
    const found = alternatives.flatMap((alternative) => {
      if (this.seen > MAX_ENTRIES) this.listed.clear()
      const parts = alternative.replace(/(^|\/)\*\*$/, '$1**/*').split('/')
      return parts.reduce(
        (reached, part, index) => [...new Set(reached.flatMap(this.step(part, dot, index === 0)))],
        [folder],
      )
    })
    const files = pattern.endsWith('/') ? [] : [...new Set(found)].filter((at) => !run.files.isFolder(at))
    return files.sort(byteOrder)
  }

  /** Where one part of a pattern leads from a folder. */
  private step(part: string, dot: boolean, isFirst: boolean): (folder: string) => string[] {
    const { path, files, platform } = this.run
    if (part === '**') return (folder) => this.foldersBelow(folder, dot, !isFirst)
    if (!/[*?[{\\]/.test(part)) return (folder) => [path.join(folder, part)].filter((at) => files.isPresent(at))
    const nocase = platform === 'win32' || platform === 'darwin'
    const matches = globMatcher(part.replace(/(?<!\\)[()|]/g, '\\$&'), { dot, nocase, nonegate: true, posix: true })
    return (folder) => this.list(folder).flatMap(({ name }) => (matches(name) ? path.join(folder, name) : []))
  }

  /** Breadth first, so that the cap costs the deepest folders. A link can end a `**`, which never goes on below one. */
  private foldersBelow(top: string, dot: boolean, takesLinks: boolean): string[] {
    const folders = [top]
    const links: string[] = []
    for (const folder of folders) {
      if (this.seen > MAX_ENTRIES) break
      for (const { name, kind } of this.list(folder)) {
        if (!dot && name.startsWith('.')) continue
        if (kind === 'folder') folders.push(this.run.path.join(folder, name))
        else if (kind === 'link' && takesLinks) links.push(this.run.path.join(folder, name))
      }
    }
    return [...folders, ...links]
  }

  private list(folder: string): readonly Entry[] {
    const { run } = this
    // What a `**` listed before the cap must still be there for the part that follows it.
    if (this.seen > MAX_ENTRIES) return this.listed.get(folder) ?? []
    const entries = run.files.isFolder(folder) ? run.entries(folder) : []
    this.listed.set(folder, entries)
    this.seen += entries.length
    if (this.seen > MAX_ENTRIES) {
      run.warn(
        `Foreword stopped searching for \`instructions\` after ${number(MAX_ENTRIES)} entries. opencode may find more files.`,
      )
    }
    return entries
  }
}

/** An alternative may hold a `/`, so braces go before the pattern is split. Undefined if there are too many. */
function expandBraces(pattern: string): string[] | undefined {
  const done: string[] = []
  const waiting = [pattern]
  for (let next; (next = waiting.pop()) !== undefined;) {
    const group = /(?<!\\)\{([^{},]*,[^{}]*)\}/.exec(next)
    if (!group) done.push(next)
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)]
      for (const choice of (group[1] ?? '').split(',')) waiting.push(before + choice + after)
    }
    if (done.length + waiting.length > MAX_ALTERNATIVES) return undefined
  }
  return done
}
