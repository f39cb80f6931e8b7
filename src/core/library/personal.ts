// Where personal rules go. Agents read each other's files, and a new file can hide another, so each layout is tried on the overlay.
import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { writingThrough } from '../changes/change'
import { editorText } from '../changes/edited-text'
import { linesOfText } from '../changes/moved-text'
import { PlanBuilder, type Plan } from '../changes/plan'
import { ABSENT, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import { ancestors } from '../disk/paths'
import { withWrites, type Machine, type Place } from '../disk/place'
import { isUnwritable } from '../disk/unwritable'
import { isLocalName, isMisencoded } from '../findings/texts'
import { editing } from '../fixes/bulk-files'
import { AgentView } from '../preview/agent-view'
import { identityOf } from '../preview/arrival'
import { nowhere } from '../projects/personal'
import { pluginFileTest } from '../projects/plugin-files'
import { personalFilesOf } from '../templates/candidates'
import { code, list } from '../text/words'
import { adopted, appended } from './adopt'
import { agentOf, isPersonalName, isUsable, PERSONAL_RULES, sourcesOf, type Usable } from './folder'
import { hashOf, markedAs, markedIn, withoutSection } from './markers'
import { flawIn, isSent, reachOf } from './reach'
import type { Library } from './types'

/** The search has tried each agent's likeliest file long before this. */
const MAX_TRIALS = 500
/** Each outweighs all after it: rules that never arrive are worse than rules that arrive twice. */
const COST = { lacking: 10_000, foreign: 100, twice: 1 }

/** What one agent gets of the personal rules. */
export interface PersonalReach {
  agent: string
  /** The sections that are meant for it, each with the real file of each time that it arrives whole. */
  sections: { section: string; from: string[] }[]
  /** Why it does not get exactly those, exactly once. */
  problems: string[]
  /** For an agent that does not keep personal rules in a file. Whether they have been pasted is not known. */
  paste?: { text: string; where: string }
}

const rulesOf = ({ sections }: Library): Usable[] => sections.filter(isUsable).filter(({ isPersonal }) => isPersonal)
const isFor = ({ id }: Agent, { name }: Usable): boolean => ['', id].includes(agentOf(name))

export function personalReach(machine: Machine, library: Library, agents: readonly string[]): PersonalReach[] {
  const place = nowhere(machine)
  return selectAgents(agents).map((agent) => {
    const view = new AgentView(agent, place)
    const all = rulesOf(library).map((section) => ({ section, reach: reachOf(view, section) }))
    const own = all.filter(({ section }) => isFor(agent, section))
    const where = agent.personalRulesBox
    const problems = all.flatMap(({ section, reach }) => {
      const [from] = reach.from
      const name = code(section.name)
      if (!isFor(agent, section))
        return from ? `${agent.name} gets ${name} too, because it also reads ${code(place.show(from))}.` : []
      return flawIn(view, section.name, reach) ?? (from || where ? [] : `${agent.name} does not get ${name}.`)
    })
    const sent = new Set(view.sources().filter(isSent).map(identityOf))
    for (const { section, reach } of own) {
      if (reach.from.every((at) => at === place.files.realPath(section.path))) continue
      for (const at of section.imports.filter((each) => sent.has(each)))
        problems.push(
          `${agent.name} gets ${code(place.show(at))} twice, because it reads that file and ${code(`${section.name}.md`)} imports it.`,
        )
    }
    const text = own.flatMap(({ section, reach }) => (reach.from.length > 0 ? [] : section.text)).join('\n')
    const sections = own.map(({ section, reach }) => ({ section: section.name, from: reach.from }))
    return { agent: agent.id, sections, problems, paste: where && text ? { text, where } : undefined }
  })
}

/** The files that could take an agent's rules: its own that exist, the one to make, then one in its folder of rules. */
function personalFilesFor(place: Place, agent: Agent): string[] {
  const { files, path } = place
  const own = personalFilesOf(place, agent).filter(({ path: at }) => files.isPresent(at) || !isLocalName(at))
  const rank = ({ path: at, preferred }: (typeof own)[number]): number =>
    Number(!preferred) + 2 * Number(!files.isFile(at))
  const ending = agent.names.rules?.[0]?.ending ?? '.md'
  const rules = agent
    .personal(new Run(place, agent.name))
    .filter(({ kind, isPartlyRead }) => kind === 'rules' && !isPartlyRead)
  return [
    ...own
      .filter(({ isPartlyRead }) => !isPartlyRead)
      .sort((a, b) => rank(a) - rank(b))
      .map(({ path: at }) => at),
    ...rules.map(({ path: at }) => path.join(at, PERSONAL_RULES + ending)),
  ]
}

/** How things stand for each agent after some writes. */
interface Layout {
  writes: Write[]
  place: Place
  /** In the order of the agents. */
  standings: { cost: number; lacks: Usable[]; files: Map<string, boolean> }[]
  cost: number
}

/** `others` are the user's agents that were not asked for. Nothing is written for them, and they lose nothing. */
export function* placingPersonal(
  machine: Machine,
  library: Library,
  ids: readonly string[],
  others: readonly string[],
): Task<Plan> {
  const rules = rulesOf(library)
  if (rules.length === 0) {
    const problem = library.sections.find(({ isPersonal }) => isPersonal)?.problem
    throw new InputError(problem ?? `The library ${library.folder} has no ${code(`${PERSONAL_RULES}.md`)}.`)
  }
  const agents = selectAgents([...new Set([...ids, ...others])])
  const isServed = (agent: Agent): boolean => ids.includes(agent.id) && !agent.personalRulesBox
  const start = nowhere(machine)
  const obstacleAt = obstacleFinder(start, library)
  let trials = 0

  function layoutOf(writes: Write[]): Layout {
    trials++
    const place = nowhere(withWrites(machine, writes))
    const standings = agents.map((agent) => {
      const view = new AgentView(agent, place)
      const times = new Map(rules.map((section) => [section, reachOf(view, section).from.length]))
      const lacks = rules.filter((section) => isServed(agent) && isFor(agent, section) && times.get(section) === 0)
      let cost = lacks.length * COST.lacking
      for (const [section, count] of times)
        cost += isFor(agent, section) ? Math.max(0, count - 1) * COST.twice : count * COST.foreign
      const sent = view.sources().filter(isSent)
      return { cost, lacks, files: new Map(sent.map((source) => [identityOf(source), source.fate === 'sent'])) }
    })
    return { writes, place, standings, cost: standings.reduce((sum, { cost }) => sum + cost, 0) }
  }

  /** Undefined if the file has them all, or cannot take them. */
  function putting(from: Layout, at: string, sections: readonly Usable[]): Write[] | undefined {
    const write = editing(from.place.files, at, (old) =>
      sections.reduce(
        (text, each) =>
          markedAs(text, each.name) ? text : (adopted(text, each, { onlyAlike: true }) ?? appended(text, each) ?? text),
        old,
      ),
    )
    return editorText(write.before) === editorText(write.after) ? undefined : [...from.writes, write]
  }

  const first = layoutOf(adoptions(start, agents.filter(isServed), rules, obstacleAt))
  // Whether the rules themselves arrive is counted in the cost.
  const originals = rules.filter(({ name }) => agentOf(name) === '').map(({ path }) => start.files.realPath(path))
  const losesText = ({ standings }: Layout): boolean =>
    first.standings.some(({ files }, index) =>
      [...files].some(([at, isWhole]) => {
        const now = standings[index]?.files.get(at)
        return (now === undefined || (isWhole && !now)) && !originals.includes(at) && hasOwnText(first.place, at)
      }),
    )

  let best = first
  function* search(from: Layout, done: ReadonlySet<Agent>): Task<void> {
    if (from.cost < best.cost) best = from
    // More writes mend neither an agent that has been given up nor, as a rule, what arrives twice.
    const lasting = from.standings.map(({ cost }, at) => (done.has(agents[at] as Agent) ? cost : cost % COST.foreign))
    if (from !== best && lasting.reduce((sum, cost) => sum + cost, 0) >= best.cost) return
    const index = agents.findIndex((agent, at) => isServed(agent) && !done.has(agent) && from.standings[at]?.cost !== 0)
    const [agent, standing] = [agents[index], from.standings[index]]
    if (!agent || !standing) return
    const wanted = rules.filter((section) => isFor(agent, section))
    // All in one file, where a new one may hide another that has some of them, or else each on its own.
    const choices = wanted.length > 1 ? [wanted, ...standing.lacks.map((section) => [section])] : [wanted]
    const next: Layout[] = []
    for (const at of personalFilesFor(start, agent).filter((each) => !obstacleAt(each))) {
      for (const sections of choices) {
        const writes = putting(from, at, sections)
        const layout = writes && layoutOf(writes)
        if (layout && (layout.standings[index]?.cost ?? 0) < standing.cost && !losesText(layout)) next.push(layout)
        yield
      }
    }
    // Another agent's lack can be mended later, so the least harm goes first.
    next.sort((a, b) => (a.cost % COST.lacking) - (b.cost % COST.lacking) || a.cost - b.cost)
    const isAlone = ({ standings }: Layout): boolean =>
      standings.every(({ cost }, at) => cost === (at === index ? 0 : from.standings[at]?.cost))
    // A way that concerns no other agent is as good as any other such.
    const ways = next.filter((layout) => !isAlone(layout) || layout === next.find(isAlone))
    for (const layout of ways) {
      yield* search(layout, done)
      if (best.cost === 0 || trials > MAX_TRIALS) return
    }
    if (!ways.some(isAlone)) yield* search(from, new Set([...done, agent]))
  }
  yield* search(first, new Set())

  const builder = new PlanBuilder(machine)
  builder.add({ writes: best.writes, notes: [] })
  const skipped = agents.flatMap((agent, index) => {
    const lacks = best.standings[index]?.lacks ?? []
    if (lacks.length === 0) return []
    const obstacles = personalFilesFor(start, agent).flatMap((at) =>
      obstacleAt(at) ? `${code(start.show(at))} ${obstacleAt(at)}.` : [],
    )
    const why =
      obstacles.join(' ') ||
      'In any of this agent’s files, the rules would be cut or skipped, or would hide text that an agent gets today.'
    return `No place was found for ${agent.name} to get ${list(lacks.map(({ name }) => code(name)))}. ${why}`
  })
  return { ...builder.plan, skipped }
}

/** The library's text is often a copy of what a personal file says already. */
function adoptions(
  place: Place,
  agents: readonly Agent[],
  rules: readonly Usable[],
  obstacleAt: (at: string) => string | undefined,
): Write[] {
  const builder = new PlanBuilder(place.machine)
  for (const agent of agents) {
    const sent = new AgentView(agent, place)
      .sources()
      .filter((source) => isSent(source) && source.scope === 'personal' && source.role !== 'memory')
    for (const at of sent.map(identityOf).filter((each) => !obstacleAt(each))) {
      const write = editing(nowhere(builder.machine).files, at, (old) =>
        rules
          .filter((section) => isFor(agent, section))
          .reduce(
            (text, each) => (markedAs(text, each.name) ? text : (adopted(text, each, { onlyAlike: true }) ?? text)),
            old,
          ),
      )
      builder.add({ writes: [write], notes: [] })
    }
  }
  return builder.plan.writes
}

function obstacleFinder({ files, path, machine }: Place, library: Library): (at: string) => string | undefined {
  const sources = sourcesOf(files, library)
  const isPlugins = pluginFileTest(machine, [])
  return (at) => {
    const file = files.open(at)
    const nearest = ancestors(path, path.dirname(at)).find((folder) => files.isPresent(folder))
    if (file instanceof Failure && (files.isPresent(at) || (nearest && !files.isFolder(nearest))))
      return 'cannot be read'
    const { path: real, before } = writingThrough(files, at, ABSENT)
    if (sources.has(real)) return 'is a file of the library'
    if (isPlugins(real)) return 'belongs to a plugin'
    if (!(file instanceof Failure) && isMisencoded(file)) return 'is not saved as UTF-8'
    if (markedIn(editorText(before)).some(({ fault }) => fault)) return 'has damaged markers'
    return isUnwritable(files, real) ? 'is not writable' : undefined
  }
}

/** Whether a file says anything besides the personal rules. What it imports is judged as a file of its own. */
function hasOwnText({ files }: Place, at: string): boolean {
  const text = editorText(writingThrough(files, at, ABSENT).before)
  const rules = markedIn(text).filter(
    ({ name, fault, hash, text: own }) => !fault && isPersonalName(name) && hashOf(own) === hash,
  )
  return linesOfText(rules.reduceRight(withoutSection, text)).some((line) => !/^@\S+$/.test(line))
}
