import path from 'node:path'
import {
  childFolders,
  completePath,
  contextIn,
  diff,
  fileNamed,
  matrix,
  openPlace,
  preview,
  resolveTyped,
  why,
  withWrites,
  type Machine,
} from '../../../core'
import type { Handlers, Input } from '../../../shared/api'
import type { previewCalls } from '../../../shared/calls/preview'
import type { History } from '../../history/history'
import { nodeDisk } from '../../platform/node-disk'
import { tokenCounter } from '../../platform/tokens'
import type { EngineContext } from '../context'
import type { Workspace } from '../projects/workspace'
import { editOf } from '../reviews/edit-of'

export function previewHandlers(
  context: EngineContext,
  workspace: Workspace,
  history: History,
): Handlers<keyof typeof previewCalls> {
  /** The watched machine, with the question's stand-in in place of the file. */
  async function machineFor({ standIn }: Pick<Input<'preview.compare'>, 'standIn'>): Promise<Machine> {
    if (!standIn) return context.watchedMachine()
    if ('version' in standIn) {
      const { version, contents } = await history.read(standIn.path, standIn.version)
      return withWrites(context.watchedMachine(), [{ path: version.path, after: contents }])
    }
    const machine = context.watchedMachine()
    return withWrites(machine, [editOf(workspace, machine, standIn.path, standIn.text)])
  }

  return {
    'folders.children': ({ folder }) =>
      childFolders(context.watchedMachine(), resolveTyped(context.host, context.host.home, folder)),
    'folders.complete': (input) => completePath({ ...context.host, disk: nodeDisk }, input),

    async 'preview.compare'(input) {
      const countTokens = await tokenCounter()
      const comparison = preview(await machineFor(input), input, countTokens)
      workspace.notePreviewed(comparison)
      return comparison
    },

    async 'preview.context'(input) {
      const countTokens = await tokenCounter()
      return contextIn(await machineFor(input), input, countTokens)
    },

    async 'preview.matrix'(input) {
      // A crawl has the exclusions of the project's config too.
      const excluded = workspace
        .known()
        .flatMap(({ path: top, exclude = [], crawl }) =>
          [...exclude, ...(crawl?.exclude ?? [])].map((folder) => path.join(top, folder)),
        )
      return matrix(await machineFor(input), input, excluded)
    },

    async 'preview.why'(input) {
      const machine = await machineFor(input)
      const place = openPlace(machine, resolveTyped(machine, machine.home, input.cwd))
      const file = fileNamed(place, [place.cwd, place.project], input.query.trim())
      return why(machine, input, file ? { file } : { text: input.query })
    },

    'preview.diff': async (input) => diff(await machineFor(input), input.left, input.right, input.withWrappers),
  }
}
