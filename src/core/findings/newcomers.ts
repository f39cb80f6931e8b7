import { selectAgents } from '../agents/select'
import type { Write } from '../disk/contents'
import { stampOf } from '../disk/stamps'
import { list } from '../text/words'
import { dismissalKey } from './config'
import type { Finding } from './types'

/**
 * One key for each of a finding's agents. It stays the same when lines move, and `moved` gives the path that a file is
 * renamed to. That an agent gets nothing is about the project, whichever file is named.
 */
export function keysOf(
  { id, path, text, fingerprint, agents, severity }: Finding,
  moved?: ReadonlyMap<string, string>,
): string[] {
  const file = id === 'nothing-arrives' ? '' : (moved?.get(path) ?? path)
  return agents.map((agent) => JSON.stringify([id, file, text, fingerprint, severity, agent]))
}

/** The findings that are there after the writes and were not before, under whichever name of their file. */
export function newcomers(
  before: Iterable<Finding>,
  after: Iterable<Finding>,
  writes: readonly Write[] = [],
): Finding[] {
  const moved = renamesIn(writes)
  const known = new Set([...before].flatMap((finding) => [...keysOf(finding), ...keysOf(finding, moved)]))
  return [...after].filter((finding) => keysOf(finding).some((key) => !known.has(key)))
}

export interface NewFinding extends Pick<Finding, 'id' | 'severity' | 'path'> {
  /** Says whether it is new, or only concerns more agents. */
  message: string
}

/** The errors and warnings among the newcomers, to show before a change is made. */
export function newFindingsOf(
  before: readonly Finding[],
  after: Iterable<Finding>,
  writes: readonly Write[],
): NewFinding[] {
  const known = new Map(before.map((finding) => [dismissalKey(finding), finding.agents]))
  const weighty = newcomers(before, after, writes).filter(({ severity }) => severity !== 'note')
  return weighty.map((finding) => {
    const { id, severity, path, message, agents } = finding
    const earlier = known.get(dismissalKey(finding))
    const added = selectAgents(agents.filter((agent) => earlier?.includes(agent) === false)).map(({ name }) => name)
    const lead = added.length > 0 ? `This ${severity} now concerns ${list(added)} too` : `This brings a new ${severity}`
    return { id, severity, path, message: `${lead}: ${message}` }
  })
}

/** By the path that a file leaves, the one that gets the same contents. */
function renamesIn(writes: readonly Write[]): Map<string, string> {
  const gone = writes.filter(({ before, after }) => before.kind === 'file' && after.kind !== 'file')
  const made = gone.length > 0 ? writes.filter(({ after }) => after.kind === 'file') : []
  const arrivals = new Map(made.map(({ path, after }) => [stampOf(after), path]))
  return new Map(gone.map(({ path, before }) => [path, arrivals.get(stampOf(before)) ?? path]))
}
