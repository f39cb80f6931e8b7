import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { linesOfText } from '../changes/moved-text'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import { ABSENT } from '../disk/contents'
import { Place, type Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { principalOf } from '../findings/rules/absent'
import { auditOf, openTarget, type Target } from '../findings/target'
import { hasSubstance, isLocalName, isMisencoded } from '../findings/texts'
import { identityOf } from '../preview/arrival'
import { nowhere } from '../projects/personal'
import { code, count, list } from '../text/words'
import { asProjectWrites } from './limits'
import { importsItself, movedLines, movedText } from './references'
import { planSharing, timesSent } from './share'
import { unionOf } from './union'

/** A file that could be a folder's one source. */
export interface ShareCandidate {
  path: string
  text: string
}

export interface SharePlace {
  target: Target
  /** The project's top, if not given. */
  folder?: string
}

export interface ShareRequest extends SharePlace {
  kind: 'share'
  source: string
  /** Those who should get it. */
  agents: readonly string[]
  /** The files that the user has merged into `text`, as they were shown. */
  merged: readonly ShareCandidate[]
  /** The source's text as it was shown, and its new text. */
  base: string
  text: string
  /** Lines of the merged files that the user has chosen to do without. */
  dropped?: readonly string[]
}

export interface Union {
  text: string
  /** The other file's text, as it would read in the source. */
  other: string
}

/** The likeliest source first. */
export function* shareCandidates(machine: Machine, { target, folder }: SharePlace): Task<ShareCandidate[]> {
  return candidatesIn(yield* auditOf(machine, yield* openTarget(machine, target)), folder)
}

function candidatesIn(audit: Audit, folder = audit.index.path): ShareCandidate[] {
  const here = audit.guidance.filter(
    (each) => each.kind === 'guidance' && !isLocalName(each.path) && each.folder === folder,
  )
  const first = principalOf(here)
  return [...new Set([...(first ? [first] : []), ...here].map(identityOf))].flatMap((real) => {
    const file = audit.open(real)
    if (!file || !hasSubstance(file) || isMisencoded(file)) return []
    return { path: real, text: editorText({ kind: 'file', bytes: file.bytes }) }
  })
}

/** Where a merge starts: the source's text so far, with all that the other file adds. */
export function* shareUnion(
  machine: Machine,
  { source, text, other, ...where }: SharePlace & { source: string; text: string; other: string },
): Task<Union> {
  const candidates = yield* shareCandidates(machine, where)
  const copy = candidates.find((each) => each.path === other)
  if (!copy || !candidates.some((each) => each.path === source))
    throw new InputError('The files have changed since they were shown. Close this, and start again.')
  const move = { place: nowhere(machine), to: source, own: [source, other] }
  const moved = movedText(copy.text, other, move)
  return { text: unionOf(movedText(text, source, move), moved), other: moved }
}

/** The source's new text, and which of the merged files may give way to it. */
function settled(place: Place, request: ShareRequest): { text: string; merged: string[]; skipped: string[] } {
  const { source, base, dropped = [] } = request
  const copies = request.merged.filter(({ path }) => path !== source)
  const move = { place, to: source, own: [source, ...copies.map(({ path }) => path)] }
  // A caller may have taken lines over as they stood in another folder.
  const ownLines = new Set(base.split('\n'))
  const reaimed = new Map(copies.flatMap(({ path, text }) => movedLines(text, path, move)))
  const lines = request.text.split('\n').flatMap((line) => (ownLines.has(line) ? line : (reaimed.get(line) ?? line)))
  const text = movedText(lines.join('\n'), source, move)

  const kept = new Set([...linesOfText(text), ...dropped.map((line) => line.trim())])
  const outcomes = copies.map(({ path, text: old }) => ({
    path,
    lacking: linesOfText(movedText(old, path, move)).filter((line) => !kept.has(line)).length,
  }))
  const unmerged = outcomes.filter(({ lacking }) => lacking > 0)
  return {
    text,
    merged: outcomes.filter(({ lacking }) => lacking === 0).map(({ path }) => path),
    skipped: unmerged.map(
      ({ path, lacking }) =>
        `${code(place.show(path))} is not merged, and keeps its text: ${count(lacking, 'line')} of it would be lost.`,
    ),
  }
}

export function* planShare(machine: Machine, request: ShareRequest): Task<NamedPlan> {
  const { source, merged, base, folder } = request
  const target = yield* openTarget(machine, request.target)
  const audit = yield* auditOf(machine, target)
  const now = candidatesIn(audit, folder)
  const movedOn = [{ path: source, text: base }, ...merged].find(
    (seen) => now.find((each) => each.path === seen.path)?.text !== seen.text,
  )
  if (movedOn) throw new InputError(`${movedOn.path} has changed since it was shown. Close this, and start again.`)

  const builder = new PlanBuilder(machine)
  const { text, merged: givingWay, skipped } = settled(audit.top, request)
  const write = writingThrough(audit.top.files, source, ABSENT)
  builder.add({ writes: [{ ...write, after: savedLike(write.before, text) }], notes: [], skipped })
  const placeNow = (): Place =>
    target.project ? new Place(builder.machine, folder ?? target.project.path) : nowhere(builder.machine)
  if (importsItself(placeNow(), source) && !importsItself(audit.top, source))
    throw new InputError(`${audit.show(source)} would import itself, through a file that it imports.`)
  const everyone = selectAgents([...new Set([...request.target.agents, ...request.agents])])
  const agents = selectAgents(request.agents)
  builder.add(planSharing(placeNow(), { source, isPersonal: !target.project, agents, everyone, merged: givingWay }))

  const times = timesSent(placeNow(), everyone, source)
  const readers = everyone.filter((_, at) => times[at] !== 0).map(({ name }) => name)
  const name = code(audit.top.path.basename(source))
  const whom =
    readers.length === everyone.length
      ? 'all agents'
      : readers.length > 3
        ? `${readers.length} of ${everyone.length} agents`
        : list(readers)
  const summary = readers.length > 0 ? `Share ${name} with ${whom}` : `Merge into ${name}`
  const { plan } = builder
  if (plan.writes.length === 0 && !plan.skipped?.length)
    return { ...plan, summary, notes: ['Each of these agents gets it exactly once already.'] }
  return {
    ...plan,
    summary,
    writes: target.project ? asProjectWrites(machine, target.project.path, plan.writes) : plan.writes,
  }
}
