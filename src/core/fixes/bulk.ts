// One edit to the guidance of many projects.
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { forProject, PlanBuilder, skipping, type NamedPlan, type Plan } from '../changes/plan'
import { ancestors } from '../disk/paths'
import { pathOf, type Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { auditOf, openTarget, type Target } from '../findings/target'
import { isMisencoded } from '../findings/texts'
import { identityOf } from '../preview/arrival'
import { count } from '../text/words'
import { addingSection } from './add-section'
import { editing, leftAlone, obstacleTo, projectName } from './bulk-files'
import { readOnlyNote } from './fix-request'

type BulkEdit = { kind: 'add-section'; text: string } | { kind: 'replace'; find: string; replacement: string }

export interface BulkRequest {
  kind: 'bulk'
  edit: BulkEdit
  targets: { target: Target; isReadOnly: boolean }[]
}

const withLineFeeds = (text: string): string => text.replaceAll('\r\n', '\n')

export function* planBulk(machine: Machine, { edit, targets }: BulkRequest): Task<NamedPlan> {
  if (edit.kind === 'replace' ? edit.find === '' : edit.text.trim() === '')
    throw new InputError(edit.kind === 'replace' ? 'Give the text to find.' : 'Give the text to add.')
  if (edit.kind === 'replace' && edit.find === edit.replacement) throw new InputError('The two texts are the same.')
  const builder = new PlanBuilder(machine)
  let changed = 0
  for (const [done, { target, isReadOnly }] of outerFirst(machine, targets).entries()) {
    yield { what: 'Editing projects', done, total: targets.length }
    // A project inside another may have the section from there. But text that is replaced must not be replaced again.
    const now = edit.kind === 'add-section' ? builder.machine : machine
    const audit = yield* auditOf(now, yield* openTarget(now, target))
    const plan = isReadOnly ? skipping(readOnlyNote(audit.top.path, audit.index.path)) : yield* planIn(audit, edit)
    builder.add({ ...plan, writes: forProject(audit.index.path, plan.writes) })
    if (plan.writes.length > 0) changed++
  }
  const verb = edit.kind === 'replace' ? 'Replace text in' : 'Add a section to'
  return { summary: `${verb} ${count(changed, 'project')}`, ...builder.plan }
}

export function outerFirst(machine: Machine, targets: BulkRequest['targets']): BulkRequest['targets'] {
  const tops = new Set(targets.map(({ target }) => target.project?.path))
  const depthOf = ({ project }: Target): number =>
    project ? ancestors(pathOf(machine), project.path).filter((folder) => tops.has(folder)).length : 0
  return [...targets].sort((a, b) => depthOf(a.target) - depthOf(b.target))
}

function* planIn(audit: Audit, edit: BulkEdit): Task<Plan> {
  const { state } = audit.index
  if (state !== 'ready') return skipping(`${projectName(audit)} is ${state}, and is left alone.`)
  if (edit.kind === 'add-section') return yield* addingSection(audit, withLineFeeds(edit.text).trim())
  return replacingText(audit, withLineFeeds(edit.find), withLineFeeds(edit.replacement))
}

function replacingText(audit: Audit, find: string, replacement: string): Plan {
  const { files } = audit.top
  // What a file holds is not known if it cannot be read as text.
  const matches = [...new Set(audit.guidance.map(identityOf))].filter((at) => {
    const file = audit.open(at)
    return file ? isMisencoded(file) || withLineFeeds(file.text).includes(find) : files.exists(at)
  })
  if (matches.length === 0) return skipping(`${projectName(audit)} has no match.`)
  const free = matches.filter((at) => !obstacleTo(audit, at))
  return {
    writes: free.map((at) => editing(files, at, (text) => text.split(find).join(replacement))),
    notes: [],
    skipped: matches.flatMap((at) => leftAlone(audit, at, obstacleTo(audit, at))),
  }
}
