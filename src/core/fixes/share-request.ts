import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { PlanBuilder, type NamedPlan } from '../changes/plan'
import { ABSENT } from '../disk/contents'
import { Place, type Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { principalOf } from '../findings/rules/absent'
import { auditOf, openTarget, type Target } from '../findings/target'
import { hasSubstance, isLocalName, isMisencoded } from '../findings/texts'
import { identityOf } from '../preview/arrival'
import { nowhere } from '../projects/personal'
import { code } from '../text/words'
import { asProjectWrites } from './limits'
import { planSharing } from './share'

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

export function* planShare(machine: Machine, request: ShareRequest): Task<NamedPlan> {
  const { source, merged, base, text, folder } = request
  const target = yield* openTarget(machine, request.target)
  const audit = yield* auditOf(machine, target)
  const now = candidatesIn(audit, folder)
  const movedOn = [{ path: source, text: base }, ...merged].find(
    (seen) => now.find((each) => each.path === seen.path)?.text !== seen.text,
  )
  if (movedOn) throw new InputError(`${movedOn.path} has changed since it was shown. Close this, and start again.`)

  const builder = new PlanBuilder(machine)
  const write = writingThrough(audit.top.files, source, ABSENT)
  builder.add({ writes: [{ ...write, after: savedLike(write.before, text) }], notes: [] })
  const place = target.project ? new Place(builder.machine, folder ?? target.project.path) : nowhere(builder.machine)
  builder.add(
    planSharing(place, {
      source,
      isPersonal: !target.project,
      agents: selectAgents(request.agents),
      everyone: selectAgents(request.target.agents),
      merged: merged.map((each) => each.path),
    }),
  )

  const { writes, notes } = builder.plan
  const summary = `Share ${code(place.path.basename(source))} with all agents`
  if (writes.length + notes.length === 0)
    return { summary, writes, notes: ['Each of these agents gets it exactly once already.'] }
  return { summary, notes, writes: target.project ? asProjectWrites(machine, target.project.path, writes) : writes }
}
