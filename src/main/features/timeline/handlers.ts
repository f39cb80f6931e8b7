import type { Handlers } from '../../../shared/api'
import type { historyCalls } from '../../../shared/calls/history'
import type { History } from '../../history/history'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { shown, type Reviews } from '../reviews/reviews'

/** History holds only what was in reach when it was recorded, so only `timeline`, which records, has to check. */
export function historyHandlers(
  context: EngineContext,
  workspace: Workspace,
  history: History,
  reviews: Reviews,
): Handlers<keyof typeof historyCalls> {
  return {
    async 'history.timeline'({ path, limit }) {
      workspace.requireEditable(context.freshMachine(), path, { forFix: true })
      await history.observe([path])
      return history.timeline(path, { limit })
    },
    'history.journal': ({ limit }) => history.journal({ limit }),
    'history.read': async ({ path, version }) => shown((await history.read(path, version)).contents),
    'history.planRestore': async ({ path, version }, caller) =>
      reviews.review(await reviews.writer.planRestore(path, version), [], caller),
    'history.planUndo': async ({ id }, caller) => reviews.review(await reviews.writer.planUndo(id), [], caller),
    async 'history.forget'({ path }) {
      await history.forget(path)
      context.emit({ name: 'history.changed', payload: null })
    },
  }
}
