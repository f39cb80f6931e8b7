import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { InputError } from '../base/input-error'
import type { Plan } from '../changes/plan'
import type { Write } from '../disk/contents'
import { Failure, type Disk } from '../disk/disk'
import { Place } from '../disk/place'
import { likeness } from '../findings/texts'
import { AgentView } from '../preview/agent-view'
import { arrives, identityOf } from '../preview/arrival'
import { code, list } from '../text/words'
import { importedFrom, importsItself } from './references'
import { waysAt, type Way } from './share-ways'

export interface Sharing {
  /** The real file that becomes the one source. */
  source: string
  /** Those who should get it. The others of `everyone` must only not be harmed. */
  agents: readonly Agent[]
  everyone: readonly Agent[]
  isPersonal: boolean
  /** Files whose text the user has merged into the source, and which may now give way. */
  merged?: readonly string[]
}

/** Getting the text at all outweighs getting it only once, and that outweighs any intrusion. */
const worthOf = (times: number): number => (times === 1 ? 100 : times > 1 ? 80 : 0)

const sum = (parts: readonly number[]): number => parts.reduce((total, part) => total + part, 0)

/** Makes each agent that starts in the place get the source exactly once, by the least intrusive means that works. */
export function planSharing(place: Place, sharing: Sharing): Plan {
  const { source, agents, everyone } = sharing
  const options = pathsFor(place, sharing).map((at) => waysAt(place, at, sharing))
  const chosen = options.map(([first]) => first as Way)
  const writesOf = (ways: readonly Way[]): Write[] => ways.flatMap(({ write }) => write ?? [])
  // Of the rest, only those who get it once today have something to lose.
  const others = everyone.filter((agent) => !agents.includes(agent) && timesSent(place, [agent], source)[0] === 1)

  const bystanders = everyone.filter((agent) => !agents.includes(agent) && !others.includes(agent))

  function score(ways: readonly Way[]): number {
    const after = place.after(writesOf(ways))
    const worth = sum(timesSent(after, [...agents, ...others], source).map(worthOf))
    // A new file that gives another agent only a bare import line is worse than a link, which gives it the text.
    const isDecoy = ({ write, importLine }: Way): boolean =>
      importLine !== undefined &&
      write?.before.kind === 'absent' &&
      timesSent(after, sendersOf(after, bystanders, write), source).includes(0)
    return worth - sum(ways.map((way) => way.intrusion + (isDecoy(way) ? 2 : 0)))
  }
  // The paths are nearly independent, so each is bettered in turn until none can be.
  for (let best = score(chosen), hasImproved = true; hasImproved;) {
    hasImproved = false
    for (const [index, ways] of options.entries()) {
      for (const way of ways.filter((each) => each !== chosen[index])) {
        const next = score(chosen.map((old, at) => (at === index ? way : old)))
        if (next > best) [best, chosen[index], hasImproved] = [next, way, true]
      }
    }
  }
  const writes = writesOf(chosen)
  const after = place.after(writes)
  if (importsItself(after, source) && !importsItself(place, source))
    throw new InputError(`${code(place.show(source))} would import itself, through a file that it imports.`)
  return {
    writes,
    notes: strayLines(after, everyone, chosen),
    skipped: [...shortfalls(after, sharing), ...missedImports(after, sharing)],
  }
}

/** How often each agent gets the source's text. */
export function timesSent(place: Place, agents: readonly Agent[], source: string): number[] {
  const text = place.files.open(source)
  function isSource(path: string): boolean {
    const file = place.files.open(path)
    if (file instanceof Failure || text instanceof Failure) return false
    return file.realPath === source || likeness(file, text) === 'same'
  }
  const here = withoutSearches(place)
  return agents.map((agent) =>
    new AgentView(agent, here)
      .sources()
      .filter(({ path, fate }) => (fate === 'sent' || fate === 'cut') && isSource(path))
      .reduce((total, { times = 1 }) => total + times, 0),
  )
}

/** A search of the whole tree finds only files to list, and would make each folder cost as much as the project. */
function withoutSearches({ machine, cwd }: Place): Place {
  const disk: Disk = {
    stat: (at) => machine.disk.stat(at),
    entries: (folder) => machine.disk.entries(folder),
    scan: (folder) => machine.disk.scan(folder),
    bytes: (file) => machine.disk.bytes(file),
    search: () => ({ found: [], unreadable: [], complete: true }),
  }
  return new Place({ ...machine, disk }, cwd)
}

/** Each agent's own file, and those that were merged. */
function pathsFor(place: Place, { agents, source, isPersonal, merged = [] }: Sharing): string[] {
  const { files, path } = place
  const own = agents.flatMap((agent) => {
    if (!isPersonal) return agent.names.files.slice(0, 1).map((name) => path.join(place.cwd, name))
    const places = agent.personal(new Run(place, agent.name)).filter(({ kind, role }) => kind === 'file' && !role)
    return places.filter((each) => each.preferred || files.isPresent(each.path)).map((each) => each.path)
  })
  return [...new Set([...own, ...merged])].filter((at) => files.realPath(at) !== source)
}

function sendersOf(after: Place, agents: readonly Agent[], write: Write): Agent[] {
  const here = withoutSearches(after)
  return agents.filter((agent) => new AgentView(agent, here).sourceAt(write.via ?? write.path)?.fate === 'sent')
}

/** Those who cannot import, but read a file that now does, pass the line on to their model. */
function strayLines(after: Place, everyone: readonly Agent[], ways: readonly Way[]): string[] {
  const unable = everyone.filter((agent) => !agent.remedies?.importLine)
  return ways.flatMap(({ write, importLine }) => {
    if (!write || !importLine) return []
    const names = sendersOf(after, unable, write).map(({ name }) => name)
    return names.length > 0 ? `${list(names)} will also send the line ${code(importLine)} as plain text.` : []
  })
}

function shortfalls(after: Place, { source, agents, isPersonal }: Sharing): string[] {
  const times = timesSent(after, agents, source)
  const twice = agents.filter((_, at) => (times[at] ?? 0) > 1).map(({ name }) => name)
  const left = agents
    .filter((_, at) => times[at] === 0)
    .map((agent) => {
      const view = new AgentView(agent, after)
      const own = view.sources().find(({ fate, scope }) => fate === 'sent' && (scope === 'personal') === isPersonal)
      const why = own
        ? `It reads ${view.run.show(own.path)}, which has text of its own and cannot import this file. Merge that file to include it.`
        : view.verdictOn(source, isPersonal).reason
      return `${agent.name} is left out. ${why}`
    })
  return [...left, ...(twice.length > 0 ? [`No layout was found in which ${list(twice)} would get it only once.`] : [])]
}

/** Those who get the source, and not all that it imports. */
function missedImports(after: Place, { source, agents }: Sharing): string[] {
  const imported = importedFrom(after, source).filter((at) => at !== source)
  if (imported.length === 0) return []
  const times = timesSent(after, agents, source)
  const readers = agents
    .filter((_, at) => times[at] !== 0)
    .map((agent) => ({ agent, gets: new Set(new AgentView(agent, after).sources().filter(arrives).map(identityOf)) }))
  return imported.flatMap((at) => {
    const names = readers.filter(({ gets }) => !gets.has(at)).map(({ agent }) => agent.name)
    if (names.length === 0) return []
    return `${list(names)} will not get ${code(after.show(at))}, which ${code(after.show(source))} imports. Move its text there to include it.`
  })
}
