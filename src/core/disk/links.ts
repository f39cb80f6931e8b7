import { Failure } from './disk'
import type { Files } from './files'

/** The entry that a path names, and each one that its links lead to. The real file is last. */
export function linkChain(files: Files, at: string): string[] {
  const { path } = files
  const chain = new Set([entryAt(files, at)])
  for (const entry of chain) {
    const stat = files.ownStat(entry)
    if (stat instanceof Failure || stat.target === undefined) break
    // Not normalised: a `..` in a target applies after the links before it.
    const next = path.isAbsolute(stat.target) ? stat.target : path.dirname(entry) + path.sep + stat.target
    chain.add(entryAt(files, next))
  }
  return [...chain]
}

/** The path with the links among its folders resolved. */
export function entryAt(files: Files, at: string): string {
  return files.path.join(files.realPathSoFar(files.path.dirname(at)), files.path.basename(at))
}

/** Windows drops dots and spaces from the end of a name, and has a short name for the folder. */
export function isInGit(at: string): boolean {
  return at.split(/[\\/]/).some((name) => /^(\.git|git~1)[. ]*$/i.test(name))
}
