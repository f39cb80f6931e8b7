import { Failure, type Stat } from './disk'
import type { Files } from './files'

/** The entry that a path names, and each one that its links lead to. The real file is last. */
export function linkChain(files: Files, at: string): string[] {
  const { path } = files
  const chain = new Set<string>()
  for (let next = at; ;) {
    const { entry, stat } = lookAt(files, next)
    if (chain.has(entry)) break
    chain.add(entry)
    if (stat?.target === undefined) break
    // Not normalised: a `..` in a target applies after the links before it.
    next = path.isAbsolute(stat.target) ? stat.target : path.dirname(entry) + path.sep + stat.target
  }
  return [...chain]
}

/** The path with the links among its folders resolved, and each name as the disk spells it. */
export function entryAt(files: Files, at: string): string {
  return lookAt(files, at).entry
}

/** The same with its last name as given: where a rename goes, which may change only the letter case. */
export function newEntryAt(files: Files, at: string): string {
  return files.path.join(files.realPathSoFar(files.path.dirname(at)), files.path.basename(at))
}

function lookAt(files: Files, at: string): { entry: string; stat?: Stat } {
  const asked = newEntryAt(files, at)
  const stat = files.ownStat(asked)
  if (stat instanceof Failure) return { entry: asked }
  return { entry: stat.name ? files.path.join(files.path.dirname(asked), stat.name) : asked, stat }
}

/** Windows drops dots and spaces from the end of a name, and has a short name for the folder. */
export function isInGit(at: string): boolean {
  return at.split(/[\\/]/).some((name) => /^(\.git|git~1)[. ]*$/i.test(name))
}
