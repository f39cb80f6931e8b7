// Steps that more than one agent takes.
import { ancestors } from '../disk/paths'
import type { SourceFile } from '../text/source-file'
import type { Edit, Text } from '../text/text'
import { code, list } from '../text/words'
import type { Run, SourceDetails } from './run'

/** The nearest of `folders` that holds a file or folder with one of these names. */
export function nearestWith(run: Run, folders: readonly string[], markers: readonly string[]): string | undefined {
  return folders.find((folder) => markers.some((marker) => run.files.exists(run.path.join(folder, marker))))
}

/** The folder and its parents, nearest first, ending with `last` if that is among them. */
export function walkUp(run: Run, folder: string, last?: string): string[] {
  const folders = ancestors(run.path, folder)
  const end = last === undefined ? -1 : folders.indexOf(last)
  return end < 0 ? folders : folders.slice(0, end + 1)
}

/**
 * The first of `names` in a folder that is a regular file. It hides the later ones, even when it is empty or cannot
 * be read; in the second case the result has a path but no file.
 */
export function firstMatch(
  run: Run,
  folder: string,
  names: readonly string[],
  details?: SourceDetails,
): { path: string; file?: SourceFile } | undefined {
  let winner: { path: string; file?: SourceFile } | undefined
  for (const at of names.map((name) => run.path.join(folder, name))) {
    if (!winner) {
      const file = run.read(at, details)
      if (run.files.isFile(at)) winner = { path: at, file }
    } else if (run.files.isPresent(at) && !run.files.isSameEntry(at, winner.path)) {
      const rule = `${run.agentName} takes only the first of ${list(names.map(code))} in a folder.`
      if (run.files.realPath(at) === run.files.realPath(winner.path)) run.duplicate(at, winner.path, details)
      else run.hidden(at, winner.path, rule, details)
    }
  }
  return winner
}

/** Keeps the first of the files that share any key, and notes the others as duplicates. Undefined keys never match. */
export function withoutDuplicates(
  run: Run,
  files: readonly SourceFile[],
  ...keys: ((file: SourceFile) => string | undefined)[]
): SourceFile[] {
  const taken = keys.map((keyOf) => ({ keyOf, firstWith: new Map<string | undefined, SourceFile>() }))
  return files.filter((file) => {
    const first = taken.map(({ keyOf, firstWith }) => firstWith.get(keyOf(file))).find(Boolean)
    if (first) run.duplicate(file.path, first.path)
    else for (const { keyOf, firstWith } of taken) if (keyOf(file) !== undefined) firstWith.set(keyOf(file), file)
    return !first
  })
}

/** Turns each run of three or more line feeds into two. */
export function shrinkBlankLines(text: Text): Text {
  function* edits(): Iterable<Edit> {
    for (const run of text.value.matchAll(/\n{3,}/g)) {
      yield { from: run.index + 2, to: run.index + run[0].length, cause: 'space' }
    }
  }
  return text.edit(edits())
}

/** The real path of the file that the agent reads. It may not exist yet, so only the part that does is resolved. */
export function realReadFile(run: Run): string | undefined {
  return run.readFile && run.files.realPathSoFar(run.readFile)
}
