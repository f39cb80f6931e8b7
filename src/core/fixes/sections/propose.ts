// Picks the sections to move to linked pages so that cut files fit, with as little text moved as it can find.
import type { Task } from '../../base/task'
import type { Audit } from '../../findings/audit'
import {
  excessesIn,
  holds,
  meansOf,
  sizeOf,
  visitsCutting,
  type Candidate,
  type Cut,
  type Excess,
} from '../../findings/sections/movable'
import { givesOrders } from '../../findings/sections/sections'
import { AgentView } from '../../preview/agent-view'
import { visitOf, type Visit } from '../../projects/visit'
import { breaksIn } from './breaks'
import type { Setting } from './destinations'
import { writesOfMoves, type MoveInFile } from './plan'

// The arithmetic leaves out links that grow and text that an agent strips, so its result is measured and added to.
const MAX_ROUNDS = 4
/** A section that gives orders counts as so many times its size. */
const WEIGHT_OF_ORDERS = 4
/** Of the room that is left, the share that an opening may fill. The rest is for the next edit. */
const SHARE_TO_FILL = 0.9

/** An excess, with what may be moved for it. */
interface Need extends Excess {
  candidates: Candidate[]
}

export const settingOf = ({ top, isPersonal, visitors }: Audit): Setting => ({
  top,
  isPersonal,
  agents: visitors.map(({ agent }) => agent),
})

/** The files whose links follow a moved section. */
export const linkingIn = ({ index }: Pick<Audit, 'index'>): string[] =>
  index.files.flatMap(({ path, isAside }) => (isAside ? [] : path))

export function* proposeMoves(audit: Audit, cuts: readonly Cut[]): Task<MoveInFile[]> {
  const cases = cuts.flatMap((cut) => visitsCutting(audit, cut).map((visits) => ({ cut: cut.path, visits })))
  let excesses = cases.flatMap(({ cut, visits }) => {
    const own = excessesIn(audit, visits, cut)
    return own.every((excess) => meansOf(audit, excess, true).short <= 0) ? own : []
  })
  let moves: MoveInFile[] = []
  for (let round = 0; round < MAX_ROUNDS && excesses.length > 0; round++) {
    const needs = excesses.map((excess) => needOf(audit, excess))
    const chosen = withOpeningsKept(yield* choose(needs), needs)
    moves = chosen.map(({ file, section, fromLine }) => ({
      path: file.realPath,
      line: section.line,
      fromLine,
      to: { kind: 'page' },
    }))
    const after = audit.top.after((yield* writesOfMoves(settingOf(audit), moves, linkingIn(audit))).writes)
    const again = new Map<Visit, Visit>()
    for (const visit of new Set(cases.flatMap(({ visits }) => visits))) {
      again.set(visit, visitOf(new AgentView(visit.agent, after.at(visit.cwd), visit.readFile), new Map()))
      yield
    }
    const more = cases
      .flatMap(({ cut, visits }) => {
        const now = visits.flatMap((visit) => again.get(visit) ?? [])
        return excessesIn(audit, now, cut)
      })
      .map((excess) => ({ ...excess, amount: excess.amount + savedFor(excess, chosen) }))
      .filter((excess) => meansOf(audit, excess, true).short <= 0)
    if (more.length === 0) break
    excesses = [...excesses, ...more]
  }
  return moves
}

/** A whole file is moved only where nothing less would do. */
function needOf(audit: Audit, excess: Excess): Need {
  const modest = meansOf(audit, excess, false)
  return { ...excess, candidates: (modest.short <= 0 ? modest : meansOf(audit, excess, true)).candidates }
}

function savedFor({ files, unit }: Excess, chosen: readonly Candidate[]): number {
  return chosen.reduce((sum, { file, saves }) => sum + (files.includes(file.realPath) ? saves[unit] : 0), 0)
}

function weightOf({ file, section: { from, to } }: Candidate): number {
  return (to - from) * (givesOrders(file, from, to) ? WEIGHT_OF_ORDERS : 1)
}

/** A file that is one section keeps as much of its start as there is room for. */
function withOpeningsKept(chosen: readonly Candidate[], needs: readonly Need[]): Candidate[] {
  const result = [...chosen]
  for (const [index, each] of chosen.entries()) {
    const { file, section, saves } = each
    if (!section.isWholeFile) continue
    const rooms = needs
      .filter(({ files }) => files.includes(file.realPath))
      .map((need) => ({ unit: need.unit, size: (savedFor(need, result) - need.amount) * SHARE_TO_FILL }))
    const left = { ...saves }
    let done = section.bodyFrom
    for (const start of breaksIn(file, section)) {
      const more = sizeOf(file.text.slice(done, start))
      for (const unit of ['bytes', 'characters', 'lines'] as const) left[unit] -= more[unit]
      if (rooms.some(({ unit, size }) => saves[unit] - left[unit] > size)) break
      result[index] = { ...each, saves: { ...left }, fromLine: file.lineAt(start) }
      done = start
    }
  }
  return result
}

/** Takes what mends the most for its size until all fits, and then puts back what turns out not to be needed. */
function* choose(needs: readonly Need[]): Task<Candidate[]> {
  let chosen = [...new Set(needs.flatMap(({ candidates }) => candidates.filter(({ section }) => section.isWholeFile)))]
  const sizes = new Map(
    [...new Set(needs.flatMap(({ candidates }) => candidates))].map((each) => [each, weightOf(each)]),
  )
  for (;;) {
    const worth = new Map<Candidate, number>()
    for (const need of needs) {
      const short = need.amount - savedFor(need, chosen)
      for (const each of short > 0 ? need.candidates : []) {
        if (chosen.some((other) => other === each || holds(other, each))) continue
        const within = chosen.filter((other) => holds(each, other))
        const gain = each.saves[need.unit] - savedFor(need, within)
        const size = sizes.get(each) ?? 1
        if (gain > 0) worth.set(each, (worth.get(each) ?? 0) + Math.min(gain, short) / size)
      }
    }
    // Among equals the later one, which a limit takes first.
    const [best] = [...worth].reverse().sort((a, b) => b[1] - a[1])[0] ?? []
    if (!best) break
    chosen = [...chosen.filter((other) => !holds(best, other)), best]
    yield
  }
  for (const each of [...chosen].sort((a, b) => b.saves.bytes - a.saves.bytes)) {
    const others = chosen.filter((other) => other !== each)
    const concerned = needs.filter(({ files }) => files.includes(each.file.realPath))
    if (concerned.every((need) => savedFor(need, others) >= need.amount)) chosen = others
    yield
  }
  return chosen
}
