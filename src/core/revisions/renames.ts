import { groupBy } from '../base/group-by'
import type { Task } from '../base/task'
import { linesOfText } from '../changes/moved-text'
import type { Files } from '../disk/files'

// Git's own measure of a rename.
const LEAST_IN_COMMON = 0.5
// A line that so many files have tells none from another.
const MAX_HOLDERS = 50

/** By each file that a change takes away, the new one that has most of its lines. Git knows of no unstaged rename. */
export function* renamesAmong(before: Files, after: Files, paths: ReadonlySet<string>): Task<Map<string, string>> {
  const isOwnFile = (files: Files, at: string): boolean => files.isPresent(at) && files.realPathSoFar(at) === at
  const only = (files: Files, other: Files): { at: string; text: string; lines: Set<string> }[] =>
    [...paths].flatMap((at) => {
      if (!files.isPresent(at) || other.isPresent(at)) {
        // A file may leave a link behind in its place, or take the place of one.
        if (!isOwnFile(files, at) || isOwnFile(other, at)) return []
      }
      const text = files.text(at) ?? ''
      return { at, text, lines: new Set(linesOfText(text)) }
    })
  const gone = only(before, after)
  const made = gone.length > 0 ? only(after, before) : []
  const twins = groupBy(made, ({ text }) => text)
  const holders = groupBy(
    made.flatMap((file) => [...file.lines].map((line) => ({ line, file }))),
    ({ line }) => line,
  )

  const renames = new Map<string, string>()
  const taken = new Set<string>()
  for (const { at, text, lines } of gone) {
    const candidates = [...lines].flatMap((line) => holders.get(line)?.slice(0, MAX_HOLDERS) ?? [])
    const alike = [...groupBy(candidates, ({ file }) => file)]
      .map(([file, { length }]) => ({ at: file.at, share: length / Math.max(lines.size, file.lines.size) }))
      .filter(({ share }) => share >= LEAST_IN_COMMON)
      .sort((a, b) => b.share - a.share)
    const best = [...(twins.get(text) ?? []), ...alike].find((each) => !taken.has(each.at))
    if (best) {
      renames.set(at, best.at)
      taken.add(best.at)
    }
    yield
  }
  return renames
}
