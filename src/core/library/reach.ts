// How often an agent gets a section, read off its preview.
import type { Source } from '../agent-kit/types'
import { editorText } from '../changes/edited-text'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import type { AgentView } from '../preview/agent-view'
import { identityOf } from '../preview/arrival'
import { perContents } from '../text/source-file'
import { code, list } from '../text/words'
import { keyOf, markedIn } from './markers'
import type { SharedSection } from './types'

export interface Reach {
  /** The real file of each time that it gets the whole section. */
  from: string[]
  /** The files in which a limit cuts it off. */
  cutIn: string[]
}

const markedOf = perContents(({ bytes }) => markedIn(editorText({ kind: 'file', bytes })))

export const isSent = ({ fate }: Source): boolean => fate === 'sent' || fate === 'cut'

/** The last line of the section's text in a file, from 1. The library's own file is all section. */
function endIn(files: Files, real: string, section: SharedSection): number | undefined {
  if (real === files.realPath(section.path)) return Infinity
  const file = files.open(real)
  return file instanceof Failure
    ? undefined
    : markedOf(file).find(({ name }) => keyOf(name) === keyOf(section.name))?.last
}

export function reachOf(view: AgentView, section: SharedSection): Reach {
  const reach: Reach = { from: [], cutIn: [] }
  for (const source of view.sources().filter(isSent)) {
    const real = identityOf(source)
    const end = endIn(view.place.files, real, section)
    if (end === undefined) continue
    if (source.fate === 'cut' && (source.lost?.from ?? 0) <= end) reach.cutIn.push(real)
    else reach.from.push(...Array<string>(source.times ?? 1).fill(real))
  }
  return reach
}

/** A sentence, if the agent gets it cut or more than once. */
export function flawIn({ agent, place }: AgentView, name: string, { from, cutIn }: Reach): string | undefined {
  const shown = (paths: string[]): string => list([...new Set(paths)].map((at) => code(place.show(at))))
  if (from.length > 1)
    return `${agent.name} gets ${code(name)} ${from.length === 2 ? 'twice' : `${from.length} times`}, from ${shown(from)}.`
  if (from.length === 0 && cutIn.length > 0)
    return `${agent.name} does not get all of ${code(name)}, because its limit cuts ${shown(cutIn)}.`
  return undefined
}
