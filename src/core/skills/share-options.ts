// The ways to put a skill in a second folder, and the choice among them.
import type { Agent } from '../agent-kit/agent'
import { InputError } from '../base/input-error'
import type { Plan } from '../changes/plan'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import type { Place } from '../disk/place'
import { planCopy } from './actions'

export interface Option extends Plan {
  target: string
  isLink: boolean
  serves: Agent[]
}

/** A link to the skill's folder `source` in a folder of skills, or a copy of it, if that can be made. */
export function optionIn(place: Place, home: string, source: string, isLink: boolean): Option | undefined {
  const { files, path } = place
  const target = path.join(home, path.basename(source))
  if (files.realPathSoFar(home) === path.dirname(source)) return undefined
  if (files.realPathSoFar(target).startsWith(source + path.sep)) return undefined
  if (isLink) {
    // On Windows a link needs a privilege, and git checks one out as text.
    if (place.machine.platform === 'win32' || !isVacant(files, target)) return undefined
    return { writes: [linkInPlaceOf(files, target, source)], notes: [], target, isLink, serves: [] }
  }
  try {
    return { ...planCopy(files, source, target), target, isLink, serves: [] }
  } catch (error) {
    // A folder that cannot take a whole copy is no option, but another may be.
    if (error instanceof InputError) return undefined
    throw error
  }
}

/** Nothing is there, or only folders that a move has emptied, which the writer clears away. */
function isVacant(files: Files, at: string): boolean {
  if (!files.isPresent(at)) return true
  const entries = files.isLink(at) ? undefined : files.entries(at)
  if (!entries || entries instanceof Failure) return false
  return entries.every(({ name }) => !name.startsWith('.') && isVacant(files, files.path.join(at, name)))
}

function linkInPlaceOf(files: Files, vacant: string, source: string): Write {
  const at = entryAt(files, vacant)
  const after = { kind: 'link' as const, target: files.path.relative(files.path.dirname(at), source) }
  return { path: at, via: at === vacant ? undefined : vacant, before: ABSENT, after }
}

/** The fewest options that serve all who can be served; among equals, the one that replaces and copies least. */
export function smallestCover(options: readonly Option[]): Option[] {
  const wanted = [...new Set(options.flatMap(({ serves }) => serves))]
  const weightOf = ({ writes, isLink, notes }: Option): number =>
    writes.length === 0 ? 1 : 100 + (isLink ? 0 : 1) + notes.length * 1000
  const weight = (chosen: readonly Option[]): number => chosen.reduce((sum, option) => sum + weightOf(option), 0)
  let best: Option[] | undefined
  function extend(chosen: Option[]): void {
    if (best && weight(chosen) >= weight(best)) return
    const next = wanted.find((agent) => !chosen.some(({ serves }) => serves.includes(agent)))
    if (!next) return void (best = chosen)
    for (const option of options) {
      if (option.serves.includes(next) && !chosen.some(({ target }) => target === option.target))
        extend([...chosen, option])
    }
  }
  extend([])
  return best ?? []
}
