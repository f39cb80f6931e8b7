// Why lines that a change does not touch stop arriving, and which of its lines is to blame.
import { Failure } from '../disk/disk'
import { chain } from '../disk/paths'
import type { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { code } from '../text/words'
import { lineMap } from './line-map'
import type { Lines, Loss, Spot } from './types'

// A cut moves back by up to this many bytes, so as not to split one.
const LONGEST_CHARACTER = 4

export interface Views {
  before: AgentView
  after: AgentView
  renames: ReadonlyMap<string, string>
}

export function withCause(loss: Lines, gained: readonly Lines[], views: Views): Loss {
  if (!loss.isUntouched) return loss
  const { before, after, renames } = views
  const at = renames.get(loss.path) ?? loss.path
  const was = before.sources().find((source) => identityOf(source) === loss.path && reaches(source))
  const now = after.sources().find((source) => identityOf(source) === at)
  const shown = (path: string): string => code(after.place.show(path))

  if (now?.fate === 'cut' || now?.problem === 'over-limit') {
    // If as much of the file is sent as before, no other file has taken its room.
    const isOwnDoing = lengthSent(after, at) >= lengthSent(before, loss.path) - LONGEST_CHARACTER
    const [most] = gained.filter(({ path }) => (path === at) === isOwnDoing).sort(byBlame)
    const cause = (most && originOf(most, views)) ?? changedSetting(views) ?? firstChangeIn(at, views)
    return { ...loss, why: 'to a size limit', cause }
  }
  if (now?.fate === 'hidden' && now.other)
    return { ...loss, why: `because ${shown(now.other)} hides the file`, cause: firstChangeIn(now.other, views) }
  if (at !== loss.path) return { ...loss, why: `because the file is now ${shown(at)}`, cause: { path: at, line: 1 } }
  if (!now && was?.importedBy) {
    const first = before.firstImporterOf(was) ?? was.importedBy
    const cause = firstChangeIn(was.importedBy, views, was.mention?.line) ?? firstChangeIn(first, views)
    return { ...loss, why: `because it no longer comes through ${shown(was.importedBy)}`, cause }
  }
  // It may have come through a link.
  return { ...loss, cause: firstChangeIn(was?.path ?? at, views) ?? changedSetting(views) }
}

function lengthSent({ texts }: AgentView, at: string): number {
  const segments = Object.values(texts).flatMap((text) => text?.segments ?? [])
  const own = segments.filter((each) => each.kind !== 'wrapper' && each.file.realPath === at)
  return own.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0)
}

/** The changed line that makes these arrive: their first, or the import that brings them in. */
function originOf({ path, from, isUntouched }: Lines, views: Views): Spot | undefined {
  if (!isUntouched) return { path, line: from }
  const source = views.after.sources().find((each) => identityOf(each) === path)
  return source && firstChangeIn(source.importedBy ?? source.path, views)
}

/** In the agent's own settings, the nearest to the working folder first. */
function changedSetting(views: Views): Spot | undefined {
  const { agent, place } = views.after
  const names = agent.names.settings ?? []
  const folders = chain(place.path, place.project, place.realCwd).reverse()
  const files = folders.flatMap((folder) => names.map((name) => place.path.join(folder, name)))
  return files.flatMap((file) => firstChangeIn(file, views) ?? []).at(0)
}

/** What the change writes comes before what it only lets through, and much before little. */
const byBlame = (a: Lines, b: Lines): number =>
  Number(!!a.isUntouched) - Number(!!b.isUntouched) || b.to - b.from - (a.to - a.from)

/** The first line of a file that the change writes, or deletes one at, from the earlier version's line `start`. */
function firstChangeIn(at: string, { before, after }: Views, start = 1): Spot | undefined {
  const [old, now] = [before.place.files.open(at), after.place.files.open(at)]
  if (old instanceof Failure || now instanceof Failure)
    return old instanceof Failure && now instanceof Failure ? undefined : { path: at, line: 1 }
  // A link that is aimed elsewhere.
  if (old.realPath !== now.realPath) return { path: at, line: 1 }
  const { forward, back } = lineMap(old, now)
  let line = forward.slice(0, start).findLast(Boolean) ?? 0
  for (let former = start; former < forward.length || line + 1 < back.length; former++)
    if (forward[former] !== ++line) return { path: now.realPath, line: Math.max(1, Math.min(line, back.length - 1)) }
  return undefined
}
