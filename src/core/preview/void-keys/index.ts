// What an agent makes nothing of, though it is written for it. `check` and `why` both ask here.
import type { Source } from '../../agent-kit/types'
import { Failure } from '../../disk/disk'
import { code } from '../../text/words'
import type { AgentView } from '../agent-view'
import { reaches } from '../arrival'
import { inGuidance, inSkill } from './front-matter'
import { inSettings, settingsFilesOf } from './settings'
import type { VoidKey } from './types'

const MAX_SAID = 3

export { inGuidance, inSettings, inSkill, settingsFilesOf, type VoidKey }

/** `source` is what the agent makes of the file, if it is guidance. */
export function voidKeysIn(view: AgentView, path: string, source = view.sourceAt(path)): VoidKey[] {
  const { files } = view.place
  const file = files.open(path)
  if (file instanceof Failure) return []
  const isThis = (each: { path?: string }): boolean => !!each.path && files.realPath(each.path) === file.realPath
  const settings = settingsFilesOf(view).find(isThis)
  if (settings) return inSettings(view, file, settings.isPersonal)
  if (source && reaches(source)) return inGuidance(view.agent, file, source)
  const skill = view.skills().found.find((each) => each.state === 'offered' && isThis(each))
  return skill ? inSkill(view.agent, file, skill) : []
}

const sentencesOf = ({ agent }: AgentView, { message, remedy }: VoidKey): string =>
  `${message(agent.name, 's')} ${remedy}`

/** Sentences about the void keys in a file, and about void settings that were meant to make the agent read it. */
export function aboutVoidKeys(view: AgentView, path: string, source?: Source): string[] {
  const own = voidKeysIn(view, path, source).map((each) => sentencesOf(view, each))
  return [...own, ...(source && !reaches(source) ? settingsNaming(view, path) : [])].slice(0, MAX_SAID)
}

/** A sentence or two for each void setting whose value is this file. */
export function settingsNaming(view: AgentView, path: string): string[] {
  const { place } = view
  const slashed = path.replaceAll(place.path.sep, '/')
  return settingsFilesOf(view).flatMap(({ path: at, isPersonal }) => {
    const file = place.files.open(at)
    return (file instanceof Failure ? [] : inSettings(view, file, isPersonal))
      .filter(({ values }) => values?.some((value) => slashed.endsWith(`/${value.replace(/^\.\//, '')}`)))
      .map(
        (each) =>
          `${code(`${place.show(at)}:${each.line}`)} names it, but that has no effect. ${sentencesOf(view, each)}`,
      )
  })
}
