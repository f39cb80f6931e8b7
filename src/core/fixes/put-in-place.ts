// The fix for `misplaced`: a file goes to where its agent reads it, with all that belongs to it.
import { isUtf8 } from 'node:buffer'
import { InputError } from '../base/input-error'
import { editorText, savedLike } from '../changes/edited-text'
import { isIgnoredByGit } from '../changes/moved-text'
import { inSequence, type Plan } from '../changes/plan'
import { planFileRename } from '../changes/rename'
import type { Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { isWithin } from '../disk/paths'
import { Place } from '../disk/place'
import type { Finding } from '../findings/types'
import { planMove } from '../skills/actions'
import { namesIn } from '../skills/bundle'
import { code } from '../text/words'
import { movedText } from './references'

export function planPuttingInPlace(place: Place, { path: from, other: to, cause }: Finding): Plan {
  const { path, files, machine, cwd } = place
  if (to === undefined) throw new InputError('Its right place is not known.')
  const [source, target] = [path.dirname(from), path.dirname(to)]
  if (cause === 'memory') {
    return inSequence(machine, namesIn(files, source), (now, name) =>
      renaming(new Place(now, cwd).files, path.join(source, name), path.join(target, name)),
    )
  }

  const hasOwnFolder = path.basename(to) === 'SKILL.md' && path.basename(source) === path.basename(target)
  if (!hasOwnFolder || source === target) {
    const { writes } = renaming(files, from, to)
    const isExposed = isIgnoredByGit(place, from) && !isIgnoredByGit(place, to)
    const notes = isExposed
      ? [`Git ignores ${code(place.show(from))}, but will not ignore ${code(place.show(to))}.`]
      : []
    return { writes: source === target ? writes : writes.map((write) => aimed(place, write, from, to)), notes }
  }
  // Moving a skill replaces whatever is in its new folder.
  if (
    files.isPresent(target) &&
    namesIn(files, target).some((name) => !isWithin(path, source, path.join(target, name)))
  )
    throw new InputError(`${code(place.show(target))} holds other files already.`)
  const named = path.join(source, 'SKILL.md')
  const steps = [
    ...(named === from ? [] : [(now: Files) => renaming(now, from, named)]),
    (now: Files) =>
      isWithin(path, target, source)
        ? lifting(place, now, source, target)
        : planMove(now, { path: now.realPath(named) ?? named, paths: [named] }, target),
  ]
  return inSequence(machine, steps, (now, step) => step(new Place(now, cwd).files))
}

const renaming = (files: Files, from: string, to: string): Plan =>
  planFileRename(files, from, to, { known: [], isHardLinked: false })

/** Unpacking an archive often puts a skill's folder inside another of its name. */
function lifting({ path }: Place, files: Files, source: string, target: string): Plan {
  const plans = namesIn(files, source).map((name) => renaming(files, path.join(source, name), path.join(target, name)))
  return { writes: plans.flatMap(({ writes }) => writes), notes: [] }
}

/** From another folder, the file's imports and links need other paths. */
function aimed(place: Place, write: Write, from: string, to: string): Write {
  const { after } = write
  if (after.kind !== 'file' || !isUtf8(after.bytes)) return write
  const text = editorText(after)
  const moved = movedText(text, from, { place, to, own: [] })
  return moved === text ? write : { ...write, after: savedLike(after, moved) }
}
