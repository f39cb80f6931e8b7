import type { Agent } from '../agents/agent'
import { agents as allAgents } from '../agents/registry'
import { isWithin } from '../disk/paths'
import { folderGovernedBy } from '../projects/project-index'
import { Look } from './look'
import { guidanceInProject, guidanceOnTheWay } from './nearby'
import type { Place } from './place'
import { Run } from './run'
import type { Source } from './types'

export interface Reach {
  source: Source
  /** The look whose segments hold the file's text, if any do. */
  look: Look
}

/** Several agents in one place, asked about files beyond those that each came across. */
export class Survey {
  readonly looks: Look[]
  private readonly probes = new Map<string, Look>()
  private readonly personal: string[]

  constructor(
    readonly place: Place,
    agents: readonly Agent[],
    readFile?: string,
  ) {
    this.looks = agents.map((agent) => new Look(agent, place, readFile))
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
    const met = this.looks
      .flatMap((look) => look.sources())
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
  reach(look: Look, path: string): Reach {
    const own = look.sourceAt(path)
    const folder = folderGovernedBy(this.place.files, this.place.project, this.place.canonical(path))
    const isNested = folder !== this.place.realCwd && isWithin(this.place.path, this.place.project, folder)
    if (own || !isNested) return { look, source: own ?? look.verdictOn(path, this.isPersonal(path)) }

    const key = `${look.agent.id} ${folder}`
    const probe = this.probes.get(key) ?? new Look(look.agent, this.place, this.place.path.join(folder, 'any-file'))
    this.probes.set(key, probe)
    const source = probe.verdictOn(path, this.isPersonal(path))
    if (source.fate !== 'on-read' && source.fate !== 'cut') return { look: probe, source }
    const when = `${look.agent.name} gets it only once it reads a file in ${look.run.show(folder)}.`
    return { look: probe, source: { ...source, reason: source.fate === 'cut' ? `${when} ${source.reason}` : when } }
  }
}
