import type { Agent } from '../agents/agent'
import { replacing, writingThrough, type Write } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import type { Plan } from '../changes/plan'
import { Failure } from '../disk/disk'
import { slashRelative } from '../disk/paths'
import { hasSubstance, isBlank, likeness, linkTargetIn } from '../findings/texts'
import { Look } from '../preview/look'
import type { Place } from '../preview/place'
import { Run } from '../preview/run'
import { linkTo } from '../skills/actions'
import { list } from '../text/words'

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

/** One thing to do at one path. An import intrudes less than a link, and leaving it alone least. */
interface Way {
  write?: Write
  intrusion: number
}

/** Makes each agent that starts in the place get the source exactly once, by the least intrusive means that works. */
export function planSharing(place: Place, sharing: Sharing): Plan {
  const { source, agents, everyone } = sharing
  const options = pathsFor(place, sharing).map((at) => waysAt(place, at, sharing))
  const chosen = options.map(([first]) => first as Way)
  const writesOf = (ways: readonly Way[]): Write[] => ways.flatMap(({ write }) => write ?? [])
  const others = everyone.filter((agent) => !agents.includes(agent))
  const before = timesSent(place, others, source)

  function score(ways: readonly Way[]): number {
    const after = place.after(writesOf(ways))
    const served = timesSent(after, agents, source).map((times): number => (times === 1 ? 100 : times > 1 ? 80 : 0))
    const harmed = timesSent(after, others, source).map((times, at): number =>
      before[at] === 1 && times !== 1 ? (times === 0 ? 100 : 20) : 0,
    )
    return [...served, ...harmed.map((harm) => -harm), ...ways.map(({ intrusion }) => -intrusion)].reduce(
      (sum, part) => sum + part,
      0,
    )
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
  return { writes, notes: shortfalls(place.after(writes), agents, sharing) }
}

/** How often each agent gets the source's text. */
function timesSent(place: Place, agents: readonly Agent[], source: string): number[] {
  const text = place.files.open(source)
  return agents.map((agent) =>
    new Look(agent, place).sources().reduce((sum, { path, fate, times = 1 }) => {
      const file = fate === 'sent' || fate === 'cut' ? place.files.open(path) : undefined
      const isIt =
        file &&
        !(file instanceof Failure) &&
        !(text instanceof Failure) &&
        (file.realPath === source || likeness(file, text) === 'same')
      return isIt ? sum + times : sum
    }, 0),
  )
}

/** Each agent's own file, and those that were merged. */
function pathsFor(place: Place, { agents, source, isPersonal, merged = [] }: Sharing): string[] {
  const { files, path } = place
  const own = agents.flatMap((agent) => {
    const all = isPersonal
      ? agent
          .personal(new Run(place, agent.name))
          .filter(
            ({ kind, role, preferred, path: at }) => kind === 'file' && !role && (preferred || files.isPresent(at)),
          )
          .map((each) => each.path)
      : agent.names.files.slice(0, 1).map((name) => path.join(place.cwd, name))
    return all
  })
  return [...new Set([...own, ...merged])].filter((at) => files.realPath(at) !== source)
}

function waysAt(place: Place, at: string, { source, everyone, merged = [] }: Sharing): Way[] {
  const { files, path } = place
  const [file, text] = [files.open(at), files.open(source)]
  const isThere = !(file instanceof Failure)
  if (!isThere && files.exists(at)) return [{ intrusion: 0 }]
  const isCopy = isThere && (merged.includes(at) || (!(text instanceof Failure) && likeness(file, text) === 'same'))
  const mayGiveWay = !isThere || isCopy || isBlank(file) || linkTargetIn(file) !== undefined
  const relative = slashRelative(path, path.dirname(place.canonical(at)), source)
  const imports = [...new Set(everyone.flatMap(({ remedies }) => remedies?.importLine?.(relative) ?? []))].flatMap(
    (line): Way[] => {
      const old = mayGiveWay ? replacing(files, at, { kind: 'absent' }) : writingThrough(files, at, { kind: 'absent' })
      const rest = mayGiveWay ? '' : editorText(old.before)
      if (rest.split('\n').includes(line) || (isThere && !file.isUtf8) || rest.startsWith('---')) return []
      return [
        { write: { ...old, after: savedLike(old.before, rest ? `${line}\n\n${rest}` : `${line}\n`) }, intrusion: 1 },
      ]
    },
  )
  // A file that only imports the source says nothing that a link would not.
  const isBridge = isThere && !hasSubstance(file) && file.text.trim().replace(/^@(\.\/)?/, '') === relative
  const links =
    (mayGiveWay || isBridge) && place.machine.platform !== 'win32'
      ? [{ write: linkTo(files, at, source), intrusion: 2 }]
      : []
  // A copy that stays will drift.
  return [{ intrusion: isCopy ? 5 : 0 }, ...imports, ...links]
}

function shortfalls(after: Place, agents: readonly Agent[], { source, isPersonal }: Sharing): string[] {
  const times = timesSent(after, agents, source)
  const twice = agents.filter((_, at) => (times[at] ?? 0) > 1).map(({ name }) => name)
  const left = agents
    .filter((_, at) => times[at] === 0)
    .map((agent) => {
      const look = new Look(agent, after)
      const own = look.sources().find(({ fate, scope }) => fate === 'sent' && (scope === 'personal') === isPersonal)
      const why = own
        ? `It reads ${look.run.show(own.path)}, which has text of its own and can import nothing. Merge that file to include it.`
        : look.verdictOn(source, isPersonal).reason
      return `${agent.name} is left out. ${why}`
    })
  return [...left, ...(twice.length > 0 ? [`No layout was found in which ${list(twice)} would get it only once.`] : [])]
}
