// The fix for `misplaced`: a file goes to where its agent reads it, with all that belongs to it.
import { isUtf8 } from 'node:buffer'
import { Run } from '../agent-kit/run'
import { isToolFolder } from '../agents/names'
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { editorText, savedLike } from '../changes/edited-text'
import { isIgnoredByGit } from '../changes/moved-text'
import { inSequence, type Plan } from '../changes/plan'
import { planFileRename } from '../changes/rename'
import type { Write } from '../disk/contents'
import type { Files } from '../disk/files'
import { ancestors, isWithin } from '../disk/paths'
import { Place } from '../disk/place'
import type { Finding } from '../findings/types'
import { AgentView } from '../preview/agent-view'
import { displacedBy } from '../preview/near-misses'
import { rightPlaceOf } from '../preview/right-place'
import { planMove } from '../skills/actions'
import { namesIn } from '../skills/bundle'
import { code } from '../text/words'
import { movedText, type Move } from './references'

export function planPuttingInPlace(place: Place, finding: Finding): Plan {
  const { path: from, other: to, cause } = finding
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
    const move = { place, to, own: [], movesToo: companionTest(place, finding, target) }
    return {
      writes: source === target ? writes : writes.map((write) => aimed(write, from, move)),
      notes: [...notes, ...displacements(place, finding, writes)],
    }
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
      isWithin(path, target, source) || isToolFolder(path.basename(path.dirname(source)))
        ? lifting(place, now, source, target)
        : planMove(now, { path: now.realPath(named) ?? named, paths: [named] }, target),
  ]
  const plan = inSequence(machine, steps, (now, step) => step(new Place(now, cwd).files))
  const isCompanion = companionTest(place, finding, target)
  const movesToo = (at: string): boolean => isWithin(path, source, at) || isCompanion(at)
  const realTarget = files.realPathSoFar(target)
  const writes = plan.writes.map((write) => {
    if (!write.path.endsWith('.md') || !isWithin(path, realTarget, write.path)) return write
    const name = path.relative(realTarget, write.path)
    return aimed(write, path.join(source, name), { place, to: path.join(target, name), own: [], movesToo })
  })
  return { ...plan, writes }
}

/** Whether a path is gone, or is misplaced in the same way, so that it will lie as it did from the moved file. */
function companionTest(place: Place, { path: from, agents }: Finding, target: string): (at: string) => boolean {
  const { path, files } = place
  const source = path.dirname(from)
  const isMoved = (at: string): boolean =>
    files.isFile(at) &&
    selectAgents(agents).some(
      (agent) =>
        rightPlaceOf(agent, new Run(place, agent.name), at)?.to === path.join(target, path.relative(source, at)),
    )
  return (at) =>
    !files.isPresent(at) ||
    isMoved(at) ||
    ancestors(path, at).some((folder) => !isWithin(path, folder, source) && isMoved(path.join(folder, 'SKILL.md')))
}

function displacements(place: Place, { other = '', agents, folder }: Finding, writes: readonly Write[]): string[] {
  if (!place.files.isFolder(folder)) return []
  const [before, after] = [place.at(folder), place.at(folder).after(writes)]
  return selectAgents(agents).flatMap(
    (agent) => displacedBy(new AgentView(agent, before), new AgentView(agent, after), other) ?? [],
  )
}

const renaming = (files: Files, from: string, to: string): Plan =>
  planFileRename(files, from, to, { known: [], isHardLinked: false })

/** For a folder that unpacking put inside another of its name, or that lies beside the folder of skills. */
function lifting({ path }: Place, files: Files, source: string, target: string): Plan {
  const plans = namesIn(files, source).map((name) => renaming(files, path.join(source, name), path.join(target, name)))
  return { writes: plans.flatMap(({ writes }) => writes), notes: [] }
}

/** From another folder, the file's imports and links need other paths. */
function aimed(write: Write, from: string, move: Move): Write {
  const { after } = write
  if (after.kind !== 'file' || !isUtf8(after.bytes)) return write
  const text = editorText(after)
  const moved = movedText(text, from, move)
  return moved === text ? write : { ...write, after: savedLike(after, moved) }
}
