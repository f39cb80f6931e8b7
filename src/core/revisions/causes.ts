// Why lines that a change does not touch stop arriving, and which of its lines is to blame.
import { Failure } from '../disk/disk'
import type { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { code } from '../text/words'
import { lineMap } from './line-map'
import type { Lines, Loss, Spot } from './types'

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
  const inSettings = (): Spot | undefined =>
    [...after.sources(), ...before.sources()]
      .flatMap(({ role, path }) => (role === 'settings' ? (firstChangeIn(path, views) ?? []) : []))
      .at(0)

  if (now?.fate === 'cut' || now?.problem === 'over-limit') {
    const [most] = [...gained].sort(byBlame)
    const cause = most && !most.isUntouched ? { path: most.path, line: most.from } : undefined
    return { ...loss, why: 'to a size limit', cause: cause ?? inSettings() ?? firstChangeIn(at, views) }
  }
  if (now?.fate === 'hidden' && now.other)
    return { ...loss, why: `because ${shown(now.other)} hides the file`, cause: firstChangeIn(now.other, views) }
  if (at !== loss.path) return { ...loss, why: `because the file is now ${shown(at)}`, cause: { path: at, line: 1 } }
  if (!now && was?.importedBy) {
    const first = before.firstImporterOf(was) ?? was.importedBy
    const cause = firstChangeIn(was.importedBy, views, was.mention?.line) ?? firstChangeIn(first, views)
    return { ...loss, why: `because it no longer comes through ${shown(was.importedBy)}`, cause }
  }
  return { ...loss, cause: firstChangeIn(at, views) ?? inSettings() }
}

/** What the change writes comes before what it only lets through, and much before little. */
const byBlame = (a: Lines, b: Lines): number =>
  Number(!!a.isUntouched) - Number(!!b.isUntouched) || b.to - b.from - (a.to - a.from)

/** The first line of a file that the change writes, or deletes one at, from the earlier version's line `start`. */
function firstChangeIn(at: string, { before, after }: Views, start = 1): Spot | undefined {
  const [old, now] = [before.place.files.open(at), after.place.files.open(at)]
  if (old instanceof Failure || now instanceof Failure)
    return old instanceof Failure && now instanceof Failure ? undefined : { path: at, line: 1 }
  const { forward, back } = lineMap(old, now)
  let line = forward.slice(0, start).findLast(Boolean) ?? 0
  for (let former = start; former < forward.length || line + 1 < back.length; former++)
    if (forward[former] !== ++line) return { path: now.realPath, line: Math.max(1, Math.min(line, back.length - 1)) }
  return undefined
}
