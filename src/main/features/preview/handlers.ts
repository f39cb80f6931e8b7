import {
  agentById,
  AgentView,
  checkReadFile,
  differencesBetween,
  diffTexts,
  Explainer,
  matrixOf,
  openPlace,
  previewsOf,
  resolveTyped,
  selectAgents,
  whyFile,
  whyText,
  withTokens,
  withWrites,
  type Machine,
  type Place,
  type Text,
} from '../../../core'
import type { Handlers, Input } from '../../../shared/api'
import type { previewCalls } from '../../../shared/calls/preview'
import type { History } from '../../history/history'
import { nodeDisk } from '../../platform/node-disk'
import type { EngineContext } from '../context'
import { editOf } from '../reviews/edit-of'
import { childFolders, completePath } from './browse'

export function previewHandlers(context: EngineContext, history: History): Handlers<keyof typeof previewCalls> {
  const { host } = context

  /** Works out an answer, with the question's stand-in in place of the file. */
  async function answer<T>(
    key: unknown[],
    { standIn }: Pick<Input<'preview.compare'>, 'standIn'>,
    work: (machine: Machine) => T,
  ): Promise<T> {
    const old = standIn && 'version' in standIn ? await history.read(standIn.path, standIn.version) : undefined
    return context.watching(key, (machine) => {
      if (old) return work(withWrites(machine, [{ path: old.version.path, after: old.contents }]))
      return work(
        standIn && 'text' in standIn
          ? withWrites(machine, [editOf(context, machine, standIn.path, standIn.text)])
          : machine,
      )
    })
  }

  const placeAt = (machine: Machine, cwd: string): Place => openPlace(machine, resolveTyped(host, host.home, cwd))
  const readFileIn = (place: Place, read?: string): string | undefined =>
    checkReadFile(place, read && resolveTyped(host, place.cwd, read))
  function explainerOf(machine: Machine, { cwd, read, agents }: Input<'preview.matrix'>): Explainer {
    const place = placeAt(machine, cwd)
    return new Explainer(place, selectAgents(agents), readFileIn(place, read))
  }

  return {
    'folders.children': ({ folder }) =>
      context.watching(['children', folder], (machine) => childFolders(machine, resolveTyped(host, host.home, folder))),
    'folders.complete': (input) => completePath({ ...host, disk: nodeDisk }, input),

    async 'preview.compare'(input) {
      const { cwd, read, agents: ids } = input
      const countTokens = await context.tokenCounter()
      return answer(['compare', cwd, read], input, (machine) => {
        const place = placeAt(machine, cwd)
        context.previewed = place.cwd
        const agents = selectAgents(ids)
        const previews = previewsOf(place, agents, readFileIn(place, read)).map((preview) =>
          withTokens(preview, countTokens),
        )
        return { cwd: place.cwd, project: place.project, previews, differences: differencesBetween(previews) }
      })
    },
    'preview.matrix': (input) =>
      answer(['matrix', input.cwd], input, (machine) => matrixOf(explainerOf(machine, input))),
    'preview.why': (input) =>
      answer(['why', input.cwd], input, (machine) => {
        const explainer = explainerOf(machine, input)
        const { place } = explainer
        const asFile = [place.cwd, place.project]
          .map((base) => resolveTyped(host, base, input.query.trim()))
          .find((path) => place.files.isPresent(path) && !place.files.isFolder(path))
        return asFile ? whyFile(explainer, asFile) : whyText(explainer, input.query)
      }),
    'preview.diff': ({ left, right, withWrappers, standIn }) =>
      answer(['diff', left.cwd, right.cwd], { standIn }, (machine) => {
        const preambleOf = ({ cwd, agent }: typeof left): Text =>
          new AgentView(agentById(agent), placeAt(machine, cwd)).guidance.preamble
        return diffTexts(preambleOf(left), preambleOf(right), withWrappers)
      }),
  }
}
