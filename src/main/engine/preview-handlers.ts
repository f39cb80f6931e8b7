import { agentById, selectAgents } from '../../core/agents/select'
import { withTokens } from '../../core/preview/cost'
import { differencesBetween } from '../../core/preview/differences'
import { diffTexts } from '../../core/preview/line-diff'
import { Look } from '../../core/preview/look'
import { matrixOf } from '../../core/preview/matrix'
import { checkReadFile, openPlace, resolveTyped } from '../../core/preview/open-place'
import { withWrites, type Machine, type Place } from '../../core/preview/place'
import { previewsOf } from '../../core/preview/preview'
import { Survey } from '../../core/preview/survey'
import { whyFile, whyText } from '../../core/preview/why'
import type { Text } from '../../core/text/text'
import type { Handlers, Input } from '../../shared/api'
import type { previewCalls } from '../../shared/calls/preview'
import { editOf } from '../editor/file-handlers'
import type { History } from '../history/history'
import { childFolders, completePath } from './browse'
import type { EngineContext } from './context'
import { nodeDisk } from './node-disk'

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
  function surveyOf(machine: Machine, { cwd, read, agents }: Input<'preview.matrix'>): Survey {
    const place = placeAt(machine, cwd)
    return new Survey(place, selectAgents(agents), readFileIn(place, read))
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
    'preview.matrix': (input) => answer(['matrix', input.cwd], input, (machine) => matrixOf(surveyOf(machine, input))),
    'preview.why': (input) =>
      answer(['why', input.cwd], input, (machine) => {
        const survey = surveyOf(machine, input)
        const { place } = survey
        const asFile = [place.cwd, place.project]
          .map((base) => resolveTyped(host, base, input.query.trim()))
          .find((path) => place.files.isPresent(path) && !place.files.isFolder(path))
        return asFile ? whyFile(survey, asFile) : whyText(survey, input.query)
      }),
    'preview.diff': ({ left, right, withWrappers, standIn }) =>
      answer(['diff', left.cwd, right.cwd], { standIn }, (machine) => {
        const preambleOf = ({ cwd, agent }: typeof left): Text =>
          new Look(agentById(agent), placeAt(machine, cwd)).guidance.preamble
        return diffTexts(preambleOf(left), preambleOf(right), withWrappers)
      }),
  }
}
