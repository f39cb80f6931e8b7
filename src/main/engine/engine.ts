import { agentById, selectAgents } from '../../core/agents/select'
import { withTokens, type CountTokens } from '../../core/preview/cost'
import { differencesBetween } from '../../core/preview/differences'
import { diffTexts } from '../../core/preview/line-diff'
import { Look } from '../../core/preview/look'
import { matrixOf } from '../../core/preview/matrix'
import { checkReadFile, openPlace, resolveTyped } from '../../core/preview/open-place'
import type { Machine, Place } from '../../core/preview/place'
import { previewsOf } from '../../core/preview/preview'
import { Survey } from '../../core/preview/survey'
import { whyFile, whyText } from '../../core/preview/why'
import type { Text } from '../../core/text/text'
import type { AppEvent, Handlers, Input } from '../../shared/api'
import type { previewCalls } from '../../shared/calls/preview'
import type { Host } from '../host'
import { childFolders, completePath } from './browse'
import { LiveDisk } from './live-disk'
import { nodeDisk } from './node-disk'
import { loadTokenCounter } from './tokens'

export type Engine = Handlers<'app.refresh' | keyof typeof previewCalls> & { setHost(host: Host): void }

// Enough for a few windows, each with a comparison, a view of it and a search.
const MAX_LIVE_ANSWERS = 16

/** Owns the disk, its cache and its watches, and answers the calls that need them. */
export function createEngine(host: Host, emit: (event: AppEvent) => void): Engine {
  let hasWarned = false
  const live = new LiveDisk({
    stale: () => emit({ name: 'preview.stale', payload: null }),
    outOfWatches() {
      const text = 'There are no file watches left, so some changes show only when you come back to this window.'
      if (!hasWarned) emit({ name: 'app.notice', payload: { text } })
      hasWarned = true
    },
  })
  const liveKeys = new Set<string>()
  let tokenCounter: Promise<CountTokens> | undefined

  /** Works out an answer, and keeps watch over what the latest few rest on. */
  function watching<T>(question: unknown[], work: (machine: Machine) => T): T {
    const key = JSON.stringify(question)
    liveKeys.delete(key)
    for (const old of [...liveKeys.add(key)].slice(0, -MAX_LIVE_ANSWERS)) {
      liveKeys.delete(old)
      live.untrack(old)
    }
    return live.track(key, (disk) => work({ ...host, disk }))
  }

  const placeAt = (machine: Machine, cwd: string): Place => openPlace(machine, resolveTyped(host, host.home, cwd))
  const readFileIn = (place: Place, read?: string): string | undefined =>
    checkReadFile(place, read && resolveTyped(host, place.cwd, read))
  function surveyOf(machine: Machine, { cwd, read, agents }: Input<'preview.matrix'>): Survey {
    const place = placeAt(machine, cwd)
    return new Survey(place, selectAgents(agents), readFileIn(place, read))
  }

  return {
    setHost(next) {
      const hasChanged = selectAgents().some(({ variables }) =>
        Object.keys(variables).some((name) => next.env[name] !== host.env[name]),
      )
      host = next
      if (hasChanged) emit({ name: 'preview.stale', payload: null })
    },
    'app.refresh': () => live.refresh(),
    'folders.children': ({ folder }) =>
      watching(['children', folder], (machine) => childFolders(machine, resolveTyped(host, host.home, folder))),
    'folders.complete': (input) => completePath({ ...host, disk: nodeDisk }, input),

    async 'preview.compare'({ cwd, read, agents: ids }) {
      const countTokens = await (tokenCounter ??= loadTokenCounter())
      return watching(['compare', cwd, read], (machine) => {
        const place = placeAt(machine, cwd)
        const agents = selectAgents(ids)
        const previews = previewsOf(place, agents, readFileIn(place, read)).map((preview) =>
          withTokens(preview, countTokens),
        )
        return { cwd: place.cwd, project: place.project, previews, differences: differencesBetween(previews) }
      })
    },
    'preview.matrix': (input) => watching(['matrix', input.cwd], (machine) => matrixOf(surveyOf(machine, input))),
    'preview.why': (input) =>
      watching(['why', input.cwd], (machine) => {
        const survey = surveyOf(machine, input)
        const { place } = survey
        const asFile = [place.cwd, place.project]
          .map((base) => resolveTyped(host, base, input.query.trim()))
          .find((path) => place.files.isPresent(path) && !place.files.isFolder(path))
        return asFile ? whyFile(survey, asFile) : whyText(survey, input.query)
      }),
    'preview.diff': ({ left, right, withWrappers }) =>
      watching(['diff', left.cwd, right.cwd], (machine) => {
        const preambleOf = ({ cwd, agent }: typeof left): Text =>
          new Look(agentById(agent), placeAt(machine, cwd)).guidance.preamble
        return diffTexts(preambleOf(left), preambleOf(right), withWrappers)
      }),
  }
}
