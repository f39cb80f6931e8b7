// Where the lines of a change's files end up.
import { isUtf8 } from 'node:buffer'
import { InputError } from '../base/input-error'
import type { Contents, Write } from '../disk/contents'
import { isGitIgnored } from '../disk/git-ignore'
import { isKnownToBeTracked } from '../disk/git-tracked'
import { ancestors } from '../disk/paths'
import { withWrites, type Machine, type Place } from '../disk/place'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { editorText } from './edited-text'

/** A file's lines without their indentation, less blank ones. Undefined for what is not text. */
export function linesIn(contents: Contents): string[] | undefined {
  if (contents.kind !== 'file') return []
  if (!isUtf8(contents.bytes) || contents.bytes.includes(0)) return undefined
  return linesOfText(editorText(contents))
}

export function linesOfText(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
}

/** Whether git ignores a path in the repository that holds it. The path need not exist. A tracked file is never ignored. */
export function isIgnoredByGit(place: Place, at: string): boolean {
  const holder = holderOf(place, at)
  return isGitIgnored(holder, at) && !isKnownToBeTracked(holder, at)
}

function holderOf(place: Place, at: string): Place {
  const { path, files } = place
  return place.at(ancestors(path, path.dirname(at)).find((folder) => files.exists(folder)) ?? place.cwd)
}

/** Throws if lines would leave a file that git keeps for one that it ignores: everyone else would lose them. */
export function refuseMoveIntoIgnored(machine: Machine, writes: readonly Write[]): void {
  const sources = writes.filter(({ before }) => before.kind === 'file')
  if (sources.length === 0 || writes.length < 2) return
  const [before, after] = [nowhere(machine), nowhere(withWrites(machine, writes))]
  const ignored = new Set(writes.filter((write) => write.after.kind === 'file' && isIgnoredByGit(after, write.path)))
  if (ignored.size === 0) return

  const kept = new Set(writes.flatMap((write) => (ignored.has(write) ? [] : (linesIn(write.after) ?? []))))
  const arrivals = new Map(
    [...ignored].flatMap((write) => (linesIn(write.after) ?? []).map((line) => [line, write.path])),
  )
  for (const source of sources.filter((write) => !isIgnoredByGit(before, write.path))) {
    const target = arrivals.get(linesIn(source.before)?.find((line) => arrivals.has(line) && !kept.has(line)) ?? '')
    if (!target || holderOf(after, target).project !== holderOf(before, source.path).project) continue
    const show = (at: string): string => code(holderOf(before, source.path).show(at))
    throw new InputError(
      `This would move text from ${show(source.path)} to ${show(target)}, which git ignores, so everyone else would lose it.`,
    )
  }
}
