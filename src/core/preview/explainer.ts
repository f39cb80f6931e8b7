import type { Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import type { Source } from '../agent-kit/types'
import { folderGovernedBy } from '../agents/names'
import { agents as allAgents } from '../agents/registry'
import { isWithin } from '../disk/paths'
import type { Place } from '../disk/place'
import { AgentView } from './agent-view'
import { guidanceInProject, guidanceOnTheWay } from './nearby'

export interface Explanation {
  source: Source
  /** The view whose segments hold the file's text, if any do. */
  view: AgentView
}

/** Several agents in one place, asked about files beyond those that each came across. */
export class Explainer {
  readonly views: AgentView[]
  private readonly probes = new Map<string, AgentView>()
  private readonly personal: string[]

  constructor(
    readonly place: Place,
    agents: readonly Agent[],
    readFile?: string,
  ) {
    this.views = agents.map((agent) => new AgentView(agent, place, readFile))
    this.personal = allAgents.flatMap((agent) =>
      agent
        .personal(new Run(place, agent.name))
        .filter(({ kind, role }) => (kind === 'file' && role !== 'settings') || kind === 'rules')
        .map(({ path }) => path),
    )
  }

  /** Every guidance file that could matter here: personal ones, those that some agent met, and the project's. */
  files(): string[] {
    const { place } = this
    const met = this.views
      .flatMap((view) => view.sources())
      .filter(({ role, fate }) => role !== 'settings' && (fate !== 'listed' || role === 'rule'))
    const all = [
      ...this.personal.filter((path) => place.files.isPresent(path) && !place.files.isFolder(path)),
      ...met.map(({ path }) => path),
      ...guidanceOnTheWay(place),
      ...guidanceInProject(place),
    ]
    return [...new Set(all.map((path) => place.canonical(path)))]
  }

  isPersonal(path: string): boolean {
    const { place } = this
    return this.personal.some((own) => isWithin(place.path, place.canonical(own), place.canonical(path)))
  }

  /** What becomes of a file at the start or, failing that, once the agent reads something beside it. */
  explain(view: AgentView, path: string): Explanation {
    const own = view.sourceAt(path)
    const folder = folderGovernedBy(this.place.files, this.place.project, this.place.canonical(path))
    const isNested = folder !== this.place.realCwd && isWithin(this.place.path, this.place.project, folder)
    if (own || !isNested) return { view, source: own ?? view.verdictOn(path, this.isPersonal(path)) }

    const key = `${view.agent.id} ${folder}`
    const probe =
      this.probes.get(key) ?? new AgentView(view.agent, this.place, this.place.path.join(folder, 'any-file'))
    this.probes.set(key, probe)
    const source = probe.verdictOn(path, this.isPersonal(path))
    if (source.fate !== 'on-read' && source.fate !== 'cut') return { view: probe, source }
    const when = `${view.agent.name} gets it only once it reads a file in ${view.run.show(folder)}.`
    return { view: probe, source: { ...source, reason: source.fate === 'cut' ? `${when} ${source.reason}` : when } }
  }
}
