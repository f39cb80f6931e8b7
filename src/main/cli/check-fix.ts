import {
  count,
  encodingNamed,
  fixChecked,
  list,
  partialSummary,
  PlanBuilder,
  runTask,
  skipping,
  type CheckRequest,
  type FindingId,
  type Proof,
} from '../../core'
import { requireAllowed, writer, type WriteOptions } from './apply'
import { shown } from './check-report'
import { machine, trimCache } from './context'
import { printLines, printNote } from './output'
import { projectStore } from './stored'

/** Applies the projects' own fixes as one change. Of the personal files, only misplaced ones are touched. */
export async function fix(
  requests: readonly CheckRequest[],
  ids: readonly FindingId[],
  options: WriteOptions & { encoding?: string },
): Promise<void> {
  const encoding = options.encoding === undefined ? undefined : encodingNamed(options.encoding)
  const readOnly = (await projectStore.list()).filter((project) => project.readOnly).map((project) => project.path)
  const builder = new PlanBuilder(machine)
  const proofs: Proof[] = []
  for (const request of requests) {
    const top = request.project?.path ?? ''
    if (readOnly.includes(top) && requests.filter(({ project }) => project).length > 1) {
      builder.add(skipping(`${shown(top)} is marked read-only, and is left alone.`))
      continue
    }
    trimCache()
    const proof = runTask(fixChecked(builder.machine, request, request.project ? ids : ['misplaced'], encoding))
    const skipped = proof.left.map(({ finding, why }) => `Not fixed: ${finding.id} in ${shown(finding.path)}. ${why}`)
    builder.add({ ...proof, skipped: [...skipped, ...(proof.skipped ?? [])] })
    proofs.push(proof)
  }

  const fixed = proofs.flatMap((proof) => proof.fixed).length
  const total = fixed + proofs.flatMap((proof) => proof.left).length
  const plan = {
    summary: fixed < total ? partialSummary(fixed, total, list(ids)) : `Fix ${list(ids)}`,
    ...builder.plan,
  }
  if (options.dryRun && plan.writes.length > 0) {
    const { reviewFor, reviewLines } = await import('./dry-run')
    const review = await reviewFor(plan, [...new Set(proofs.flatMap((proof) => proof.agents))])
    // Standard output may have to be JSON.
    printLines([...reviewLines(review), ''], options.json ? process.stderr : process.stdout)
    return requireAllowed(review, options)
  }
  plan.skipped?.forEach(printNote)
  if (plan.writes.length === 0) return printNote('Nothing was changed.')

  const check = await writer.check(plan)
  requireAllowed(check, options)
  await writer.apply({ summary: plan.summary, writes: plan.writes }, check.confirm)
  plan.notes.forEach(printNote)
  for (const { message } of proofs.flatMap((proof) => proof.brought).slice(0, 5)) printNote(message)
  printNote(
    `Fixed ${count(fixed, 'finding')} by changing ${count(plan.writes.length, 'file')}. \`foreword undo\` reverts it.`,
  )
}
