import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { ABSENT } from '../disk/contents'
import type { Machine } from '../disk/place'
import { stampOf } from '../disk/stamps'
import type { Audit } from '../findings/audit'
import { findingsOf } from '../findings/findings'
import { excessesIn, isFreeToDivide, visitsCutting } from '../findings/sections/movable'
import { auditOf, findingsOfTarget, openTarget, type Target } from '../findings/target'
import type { Finding } from '../findings/types'
import { byKey, remainsOf } from '../fixes/prover'
import { requireUnchanged, type ChosenMove } from '../fixes/sections/move-request'
import { planOfMoves } from '../fixes/sections/plan'
import { linkingIn, proposeMoves, settingOf } from '../fixes/sections/propose'
import type { CountTokens } from '../preview/cost'
import { nowhere } from '../projects/personal'
import { byteOrder } from '../text/order'
import { rowsOf, type OutlineRow } from './outline'

export interface SlimmingRequest {
  /** The cuts to mend, by project. */
  targets: { target: Target; findings: Finding[] }[]
  /** The user's own choice. Without it, one is proposed. */
  moves?: ChosenMove[]
}

export interface Slimming {
  /** The files that count against the limits, each folder before those below it. */
  files: { path: string; shown: string; stamp: string; rows: OutlineRow[] }[]
  moves: ChosenMove[]
  /** An estimate for the text that moves. */
  tokens: number
  cleared: number
  /** The cuts that stay. `why` is there if no proposal would mend it. */
  left: { message: string; why?: string }[]
  /** When each agent would get the moved text, and what else to know. */
  notes: string[]
}

/** A choice of sections to move to linked pages, and what it does to some cuts, as an audit of the overlay finds. */
export function* slimming(machine: Machine, request: SlimmingRequest, countTokens: CountTokens): Task<Slimming> {
  requireUnchanged(nowhere(machine), request.moves ?? [])
  const result: Slimming = { files: [], moves: [], tokens: 0, cleared: 0, left: [], notes: [] }
  for (const { target, findings } of request.targets) {
    const opened = yield* openTarget(machine, target)
    const audit = yield* auditOf(machine, opened)
    const now = byKey(yield* findingsOf(audit))
    const cuts = findings.flatMap((each) => (each.id === 'cut' && remainsOf(each, now)) || [])
    const top = request.targets.length > 1 ? nowhere(machine) : audit.top
    const stamps = new Map<string, string>()
    for (const path of filesBehind(audit, cuts)) {
      const file = audit.open(path)
      // Two projects may link to one file.
      if (!file || result.files.some((each) => each.path === path)) continue
      const stamp = stampOf(writingThrough(audit.top.files, path, ABSENT).before)
      stamps.set(path, stamp)
      result.files.push({
        path,
        shown: top.show(path),
        stamp,
        rows: (yield* rowsOf(audit.top, file, countTokens)) ?? [],
      })
    }
    const moves = (request.moves ?? (yield* proposeMoves(audit, cuts))).flatMap((move) => {
      const stamp = stamps.get(move.path)
      return stamp === undefined ? [] : { ...move, stamp }
    })
    const { writes, notes, moved } = yield* planOfMoves(settingOf(audit), moves, linkingIn(audit))
    const after = writes.length > 0 ? byKey(yield* findingsOfTarget(machine, opened, writes)) : now
    for (const cut of cuts) {
      const remains = remainsOf(cut, after)
      if (remains) result.left.push({ message: remains.message, why: remains.whyNoFix })
      else result.cleared++
    }
    result.moves.push(...moves)
    for (const { source, start, section } of moved) result.tokens += countTokens(source.text.slice(start, section.to))
    const hasSetting = cuts.some(({ fixes }) => fixes.some(({ means }) => means !== 'files'))
    const otherWay = hasSetting ? ['The other fix, raising the limit, leaves all text where it is.'] : []
    result.notes = [...new Set([...result.notes, ...notes, ...otherWay])]
  }
  return result
}

function filesBehind(audit: Audit, cuts: readonly Finding[]): string[] {
  const { path } = audit.top
  const excesses = cuts.flatMap((cut) => visitsCutting(audit, cut).flatMap((each) => excessesIn(audit, each, cut.path)))
  return [...new Set(excesses.flatMap(({ files }) => files))]
    .filter((real) => isFreeToDivide(audit, real))
    .sort((a, b) => byteOrder(path.dirname(a), path.dirname(b)) || byteOrder(a, b))
}
