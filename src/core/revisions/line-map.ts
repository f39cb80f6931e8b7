import { diffLines, type DiffLine } from '../preview/line-diff'
import { perContents, type SourceFile } from '../text/source-file'

/** A file's lines, from index 0. What only tells how it is saved is left out. */
export const linesOf = perContents(({ text }): string[] =>
  text === ''
    ? []
    : text
        .replace(/^\uFEFF/, '')
        .replace(/\r?\n$/, '')
        .split(/\r?\n/),
)

/** For each line of one version of a file, its number in the other, or 0 if the change deletes or writes it. */
export interface LineMap {
  forward: Uint32Array
  back: Uint32Array
}

const mapsFrom = perContents(() => new WeakMap<Uint8Array, LineMap>())

export function lineMap(before: SourceFile, after: SourceFile): LineMap {
  const map = mapsFrom(before).get(after.bytes) ?? align(linesOf(before), linesOf(after))
  mapsFrom(before).set(after.bytes, map)
  return map
}

function align(old: readonly string[], now: readonly string[]): LineMap {
  const map = { forward: new Uint32Array(old.length + 1), back: new Uint32Array(now.length + 1) }
  function pair(from: number, to: number): void {
    map.forward[from] = to
    map.back[to] = from
  }
  // The ends first, which leaves little or nothing for the slow comparison.
  const most = Math.min(old.length, now.length)
  let [start, end] = [0, 0]
  while (start < most && old[start] === now[start]) pair(++start, start)
  for (; start + end < most && old.at(-end - 1) === now.at(-end - 1); end++) pair(old.length - end, now.length - end)
  const middle = (lines: readonly string[]): DiffLine[] =>
    lines.slice(start, lines.length - end).map((text, index) => ({ text, line: start + index + 1 }))
  if (start + end < most)
    for (const { left, right, isSame } of diffLines(middle(old), middle(now)).rows)
      if (isSame && left?.line && right?.line) pair(left.line, right.line)
  return map
}
