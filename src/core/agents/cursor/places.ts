import { realReadFile } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import { chain, isWithin, slashRelative } from '../../disk/paths'
import { globMatcher, isTooComplex } from '../../formats/glob'

/** The subfolders that Cursor is taken to work in from the start, and those that the read adds, each from the top. */
export function subfolders(run: Run): { working: string[]; read: string[] } {
  const { path, place } = run
  const working = chain(path, place.project, run.realCwd).slice(1)
  const file = realReadFile(run)
  const toFile = file === undefined ? [] : chain(path, place.project, path.dirname(file)).slice(1)
  return { working, read: toFile.filter((folder) => !working.includes(folder)) }
}

/**
 * Whether the file that is read matches the patterns of `holder`, which speaks for `folder`. The docs do not say where
 * the patterns of a subfolder start, so both that and the top of the project are tried.
 */
export function matchesRead(run: Run, holder: string, folder: string, patterns: readonly string[]): boolean {
  const file = realReadFile(run)
  if (file === undefined || !isWithin(run.path, folder, file)) return false
  if (patterns.some(isTooComplex)) run.warn(`A pattern in ${run.show(holder)} is too complex for Foreword to try.`)
  const matchesFrom = (base: string): boolean =>
    patterns.some((pattern) =>
      globMatcher(pattern)(pattern.includes('/') ? slashRelative(run.path, base, file) : run.path.basename(file)),
    )
  const fromTop = matchesFrom(run.place.project)
  if (folder === run.place.project || fromTop === matchesFrom(folder)) return fromTop
  run.warn(
    `${run.show(holder)} matches only if its patterns start from ${run.show(fromTop ? run.place.project : folder)}. Cursor’s docs do not say where they start.`,
  )
  return true
}
