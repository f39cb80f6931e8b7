import path from 'node:path'
import { asUtf8, code, encodingTroubleOf, groupBy, InputError, type Target } from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { findingCalls } from '../../../shared/calls/findings'
import { PERSONAL } from '../../../shared/projects'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'
import type { Reviews } from '../reviews/reviews'

export function findingHandlers(
  context: EngineContext,
  workspace: Workspace,
  reviews: Reviews,
): Handlers<keyof typeof findingCalls> {
  const { findings, indexer } = workspace
  const isReadOnly = (project: string): boolean =>
    workspace.projects.some((each) => each.path === project && each.readOnly)
  const targetOf = (project: string): { target: Target; isReadOnly: boolean } => ({
    target: indexer.targetOf(project),
    isReadOnly: isReadOnly(project),
  })

  return {
    'findings.list': (input) => workspace.ready.then(() => findings.groups(input)),
    'findings.dismiss': async (input) => workspace.recount(await findings.dismiss(input)),

    'findings.planFix'({ means, encoding, ...selection }, caller) {
      const byProject = groupBy(findings.select(selection), ({ project }) => project)
      const targets = [...byProject].map(([project, chosen]) => ({ ...targetOf(project), findings: chosen }))
      return reviews.plan({ kind: 'fix', means, encoding, targets }, caller)
    },

    'share.candidates': async ({ project, folder }, caller) =>
      (await context.run('shareCandidates', { target: indexer.targetOf(project), folder }, caller)).result,

    'share.union': async ({ project, folder, ...merge }, caller) =>
      (await context.run('shareUnion', { target: indexer.targetOf(project), folder, ...merge }, caller)).result,

    'share.plan': ({ project, ...request }, caller) =>
      reviews.plan({ kind: 'share', target: indexer.targetOf(project), ...request }, caller),

    'bulk.plan': ({ projects, edit }, caller) =>
      reviews.plan({ kind: 'bulk', edit, targets: projects.filter((each) => each !== PERSONAL).map(targetOf) }, caller),

    'files.encodingTrouble'({ path: file }) {
      const { before } = editOf(workspace, context.freshMachine(), file)
      const error = before.kind === 'file' ? encodingTroubleOf(before.bytes) : undefined
      return error ? { trouble: error.trouble, message: error.message } : null
    },

    'files.planConvert'({ path: file, encoding }, caller) {
      const write = editOf(workspace, context.freshMachine(), file)
      if (write.before.kind !== 'file') throw new InputError(`${file} is not there.`)
      const after = { kind: 'file', bytes: asUtf8(write.before.bytes, encoding) } as const
      const summary = `Convert ${code(path.basename(file))} to UTF-8`
      return reviews.review({ summary, writes: [{ ...write, after }] }, caller)
    },
  }
}
