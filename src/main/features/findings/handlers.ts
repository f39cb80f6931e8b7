import path from 'node:path'
import {
  ABSENT,
  asUtf8,
  auditOf,
  code,
  count,
  dismissalKey,
  editorText,
  hasSubstance,
  identityOf,
  InputError,
  inSequence,
  isLocalName,
  isMisencoded,
  nowhere,
  openTarget,
  Place,
  planBulkEdit,
  planSharing,
  principalOf,
  provenFixes,
  runTask,
  savedLike,
  selectAgents,
  sideEffectsOf,
  withWaysOut,
  withWrites,
  writingThrough,
  type AuditTarget,
  type Machine,
  type Plan,
} from '../../../core'
import type { Handlers, Input } from '../../../shared/api'
import type { findingCalls } from '../../../shared/calls/findings'
import type { ShareCandidate } from '../../../shared/findings'
import { PERSONAL } from '../../../shared/projects'
import { inSlices } from '../../platform/in-slices'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'
import type { Reviews } from '../reviews/reviews'

const MAX_LEFT_NAMED = 5

export function findingHandlers(
  context: EngineContext,
  workspace: Workspace,
  reviews: Reviews,
): Handlers<keyof typeof findingCalls> {
  const { findings: findingList, indexer } = workspace
  const targetOf = (project: string): AuditTarget =>
    runTask(openTarget(context.freshMachine(), indexer.targetOf(project)))
  const isReadOnly = (project: string): boolean =>
    workspace.projects.some((each) => each.path === project && each.readOnly)
  const skipped = (projects: readonly string[]): string[] =>
    projects.filter(isReadOnly).map((project) => `${code(path.basename(project))} is read-only, and is left alone.`)

  function candidatesIn(machine: Machine, { project, folder }: Input<'share.candidates'>): ShareCandidate[] {
    const audit = runTask(auditOf(machine, targetOf(project)))
    const here = audit.guidance.filter(
      (each) => each.kind === 'guidance' && !isLocalName(each.path) && each.folder === (folder ?? audit.index.path),
    )
    const first = principalOf(here)
    return [...new Set([...(first ? [first] : []), ...here].map(identityOf))].flatMap((real) => {
      const file = audit.open(real)
      return file && hasSubstance(file) && !isMisencoded(file)
        ? { path: real, text: editorText({ kind: 'file', bytes: file.bytes }) }
        : []
    })
  }

  return {
    'findings.list': (input) => workspace.ready.then(() => findingList.groups(input)),
    'findings.dismiss': async (input) => workspace.recount(await findingList.dismiss(input)),

    async 'findings.planFix'({ means, ...selection }) {
      const chosen = findingList.select(selection)
      const projects = [...new Set(chosen.map(({ project }) => project))]
      const machine = context.freshMachine()
      let plan: Plan = { writes: [], notes: means === 'personal-setting' ? [] : skipped(projects) }
      const left: string[] = []
      for (const project of projects.filter((each) => means === 'personal-setting' || !isReadOnly(each))) {
        const keys = new Set(chosen.filter((each) => each.project === project).map(({ key }) => key))
        const work = provenFixes(
          withWrites(machine, plan.writes),
          targetOf(project),
          (each) => each.group === selection.group && keys.has(dismissalKey(each)),
          [means],
        )
        const proof = await inSlices(work)
        left.push(
          ...proof.left.map(({ finding, why }) => `Not fixed in ${code(nowhere(machine).show(finding.path))}: ${why}`),
        )
        plan = inSequence(machine, [plan, proof], (_, step) => step)
      }
      const more =
        left.length > MAX_LEFT_NAMED
          ? [`${count(left.length - MAX_LEFT_NAMED, 'more finding')} could not be fixed.`]
          : []
      const summary = chosen.flatMap(({ fixes }) => fixes).find((fix) => fix.means === means)?.label ?? 'Fix'
      const title = means === 'files' ? summary : `Change a setting: ${chosen[0]?.title ?? ''}`
      return reviews.reviewPlan(title, { ...plan, notes: [...left.slice(0, MAX_LEFT_NAMED), ...more, ...plan.notes] })
    },

    'share.candidates': (input) => candidatesIn(context.freshMachine(), input),
    async 'share.plan'({ source, agents, merged, base, text, ...where }) {
      const machine = context.freshMachine()
      const now = candidatesIn(machine, where)
      const movedOn = [{ path: source, text: base }, ...merged].find(
        (seen) => now.find((each) => each.path === seen.path)?.text !== seen.text,
      )
      if (movedOn) throw new InputError(`${movedOn.path} has changed since it was shown. Close this, and start again.`)
      const isPersonal = where.project === PERSONAL
      const sharing = {
        source,
        isPersonal,
        agents: selectAgents(agents),
        everyone: selectAgents(context.agents),
        merged: merged.map((each) => each.path),
      }
      const write = writingThrough(nowhere(machine).files, source, ABSENT)
      const steps = [
        (): Plan => ({ writes: [{ ...write, after: savedLike(write.before, text) }], notes: [] }),
        (after: Machine): Plan =>
          planSharing(isPersonal ? nowhere(after) : new Place(after, where.folder ?? where.project), sharing),
      ]
      const { writes, notes } = inSequence(machine, steps, (after, step) => step(after))
      const effects = await inSlices(sideEffectsOf(machine, targetOf(where.project), writes))
      const none =
        writes.length === 0 && notes.length === 0 ? ['Each of these agents gets it exactly once already.'] : []
      return reviews.reviewPlan(`Share ${code(path.basename(source))} with all agents`, {
        writes: withWaysOut(runTask(auditOf(machine, targetOf(where.project))), writes, source),
        notes: [...none, ...notes, ...effects],
      })
    },

    async 'bulk.plan'({ projects, edit }) {
      const machine = context.freshMachine()
      const { files } = nowhere(machine)
      const plans: Plan[] = [{ writes: [], notes: skipped(projects) }]
      for (const project of projects.filter((each) => !isReadOnly(each))) {
        const index = await indexer.require(project)
        if (index?.state === 'ready' && project !== PERSONAL) plans.push(planBulkEdit(files, index, edit))
      }
      const summary = `${edit.kind === 'replace' ? 'Replace text in' : 'Add a section to'} ${count(projects.length, 'project')}`
      return reviews.reviewPlan(
        summary,
        inSequence(machine, plans, (_, plan) => plan),
      )
    },

    'files.planConvert'({ path: file }) {
      const write = editOf(context, context.freshMachine(), file)
      if (write.before.kind !== 'file') throw new InputError(`${file} is not there.`)
      const after = { kind: 'file', bytes: asUtf8(write.before.bytes) } as const
      return reviews.review({ summary: `Convert ${code(path.basename(file))} to UTF-8`, writes: [{ ...write, after }] })
    },
  }
}
