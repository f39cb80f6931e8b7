import {
  ABSENT,
  declaresPrograms,
  InputError,
  linkChain,
  nowhere,
  personalPlaces,
  safeToShow,
  settingsFormatOf,
  stampOf,
  type Contents,
} from '../../../core'
import type { Handlers } from '../../../shared/api'
import type { historyCalls } from '../../../shared/calls/history'
import type { Shown } from '../../../shared/editor'
import type { Remnant } from '../../../shared/history'
import type { History } from '../../history/history'
import type { Leftovers } from '../../history/leftovers'
import { contentsNow, freshFiles } from '../../platform/entries'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { shown } from '../reviews/review-of'
import type { Reviews } from '../reviews/reviews'

/** History holds only what was in reach when it was recorded, so only the calls that read the disk have to check. */
export function historyHandlers(
  context: EngineContext,
  workspace: Workspace,
  history: History,
  reviews: Reviews,
  clearRemains: (path: string, leftovers: Leftovers) => Promise<Remnant[]>,
): Handlers<keyof typeof historyCalls> {
  return {
    async 'history.timeline'({ path, limit }) {
      const machine = context.freshMachine()
      const project = workspace.requireEditable(machine, path, { forFix: true })
      const { files } = nowhere(machine)
      const real = linkChain(files, path).at(-1) ?? path
      const isSettings =
        settingsFormatOf(path) ?? personalPlaces(machine).some((own) => own.role === 'settings' && own.path === path)
      const before = isSettings || declaresPrograms(path) ? undefined : contentsNow(files, real)
      const gap =
        before &&
        (await reviews.record({ path: real, via: real === path ? undefined : path, project, before, after: before }))
      return { ...(await history.timeline(path, { limit })), ...gap }
    },
    'history.journal': ({ limit }) => history.journal({ limit }),
    'history.movedTo': async ({ path }) => (await history.movedTo(path)) ?? null,
    async 'history.read'({ path, version }) {
      const { contents, settings } = await history.read(path, version)
      return shown(safeToShow(path, contents, settings))
    },
    async 'history.sinceSeen'(file) {
      const seen = workspace.lastKnown.lastSeen(file)
      if (!seen) throw new InputError(`${file.path} is no longer among the changed files.`)
      workspace.requireEditable(context.freshMachine(), file.path, { forFix: true })
      const show = (contents: Contents): Shown => shown(safeToShow(file.path, contents))
      const files = freshFiles()
      const now = files.isPresent(file.path) ? contentsNow(files, seen.realPath) : ABSENT
      if (!now) throw new InputError(`${file.path} cannot be read.`)
      const after = show(now)
      if (seen.stamp === undefined) return { before: show(ABSENT), after }
      for await (const { contents } of history.contentsOver(seen.realPath))
        if (stampOf(contents) === seen.stamp) return { before: show(contents), after }
      return { after }
    },
    'history.planRestore': async ({ path, version }, caller) =>
      reviews.review(await reviews.writer.planRestore(path, version), caller),
    'history.planUndo': async ({ id }, caller) => reviews.review(await reviews.writer.planUndo(id), caller),
    async 'history.forget'({ path, waiting = [] }) {
      const leftovers = await history.forget(path)
      reviews.dropThoseOf(freshFiles().realPathSoFar(path))
      context.emit({ name: 'history.changed', payload: null })
      const holding = waiting.filter(({ text, baseText }) => leftovers.isIn(text) || leftovers.isIn(baseText))
      const inPage = [...new Set(holding.map((draft) => draft.path))]
      return [
        ...(await clearRemains(path, leftovers)),
        ...inPage.map((file): Remnant => ({ kind: 'waiting-draft', path: file })),
      ]
    },
  }
}
