import { isKnown, type Agent } from '../agent-kit/agent'
import { Run } from '../agent-kit/run'
import type { Source, Verdict } from '../agent-kit/types'
import { notRead } from '../agent-kit/verdicts'
import { folderGovernedBy, kindOf } from '../agents/names'
import { agents as allAgents } from '../agents/registry'
import { isWithin } from '../disk/paths'
import type { Place } from '../disk/place'
import { AgentView } from './agent-view'
import { arrives, identityOf } from './arrival'
import { meantImports, type MeantImport } from './mentions'
import { Readers } from './near-misses'
import { guidanceInProject, guidanceOnTheWay } from './nearby'
import { searchedFiles } from './searched-files'
import { spotOf, whyUnimported } from './why-unimported'
import { asBundled, asLeftInMain, asMemory, asNearMiss } from './why-unread'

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
  private readonly readers: Readers
  private imports?: Map<string, MeantImport[]>

  constructor(
    readonly place: Place,
    agents: readonly Agent[],
    readFile?: string,
  ) {
    this.views = agents.map((agent) => new AgentView(agent, place, readFile))
    this.readers = new Readers(place)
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

  /** Those, what they mean to import, and every other file in which guidance may have been put. */
  searchedFiles(): string[] {
    return [...new Set([...this.files(), ...this.meantImports().keys(), ...searchedFiles(this.place)])]
  }

  private meantImports(): Map<string, MeantImport[]> {
    return (this.imports ??= meantImports(this.place, this.files()))
  }

  isPersonal(path: string): boolean {
    const { place } = this
    return this.personal.some((own) => isWithin(place.path, place.canonical(own), place.canonical(path)))
  }

  /** What becomes of a file at the start or, failing that, once the agent reads something beside it. */
  explain(view: AgentView, path: string): Explanation {
    const general = this.onItsWay(view, path)
    if (general.source.fate === 'on-read') {
      const miss = asNearMiss(this.readers, view, path)
      const reason = `${general.source.reason} ${miss?.reason}`
      return miss ? { ...general, source: { ...general.source, reason } } : general
    }
    if (general.source.fate !== 'not-read') return general
    const isMet = general.view.sourceAt(path) !== undefined
    const imported = isMet ? undefined : this.asImport(view, path, general.source)
    if (imported) return imported
    const particular = isMet ? undefined : (asMemory(view, path) ?? asBundled(view, path))
    const verdict = particular ?? this.elsewhere(view, path, general.source, isMet)
    return { ...general, source: { ...general.source, ...verdict } }
  }

  /** For a file that the agent does not read, where it would, if that is plain. `isMet` says that it gave the verdict itself. */
  elsewhere(view: AgentView, path: string, verdict: Verdict, isMet: boolean): Verdict | undefined {
    const entry = this.place.canonical(path)
    const nearMiss = [...new Set([path, entry])].map((at) => asNearMiss(this.readers, view, at)).find(Boolean)
    return nearMiss ?? asLeftInMain(this.readers, view, entry, isMet ? verdict : undefined)
  }

  private asImport(view: AgentView, path: string, general: Source): Explanation | undefined {
    const real = this.place.files.realPath(path) ?? path
    const mentions = this.meantImports().get(real) ?? []
    for (const mention of mentions) {
      const { importer } = mention
      const holder = view.sources().some((each) => identityOf(each) === importer)
        ? view
        : this.onItsWay(view, importer).view
      if (!holder.sources().some((each) => identityOf(each) === importer && arrives(each))) continue
      const met = holder.sources().find((each) => identityOf(each) === real)
      return { view: holder, source: met ?? { ...general, ...whyUnimported(holder, mention) } }
    }
    // A file with a name of its own needs no import, and so has a reason of its own.
    const [first] = mentions
    if (!first || kindOf(path.replaceAll(this.place.path.sep, '/'))) return undefined
    const reason = `${spotOf(view, first)} imports it, and ${view.agent.name} does not read that file here.`
    return { view, source: { ...general, ...notRead('importer not read', reason) } }
  }

  private onItsWay(view: AgentView, path: string): Explanation {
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
    // A label of its own, such as "perhaps on read", comes with a reason that accounts for it.
    const isPlain = source.label === 'on read'
    const when = `${view.agent.name} ${isKnown(view.agent, 'text') ? 'gets' : 'can get'} it only once it reads a file in ${view.run.show(folder)}.`
    return { view: probe, source: { ...source, reason: isPlain ? when : `${when} ${source.reason}` } }
  }
}
