import { isKnown, type Agent } from '../agent-kit/agent'
import type { Source } from '../agent-kit/types'
import { folderGovernedBy } from '../agents/names'
import type { Task } from '../base/task'
import { Failure } from '../disk/disk'
import type { Place } from '../disk/place'
import type { AgentView } from '../preview/agent-view'
import { identityOf, reaches } from '../preview/arrival'
import { pluginFileTest } from '../projects/plugin-files'
import { isGuidance } from '../projects/project-index'
import type { IndexedFile, ProjectIndex } from '../projects/types'
import type { Visit, VisitedSource } from '../projects/visit'
import type { Visitor } from '../projects/visitor'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'
import type { CheckConfig } from './config'

const MAX_RULE_PROBES = 40

/** A made-up path that a rule's pattern matches. */
export function exampleMatching(pattern: string): string {
  return pattern
    .slice(0, 500)
    .replace(/\{([^,{}]*)[^{}]*\}/g, '$1')
    .replaceAll('**/', '')
    .replace(/\*+|\?/g, 'x')
}

/** One agent coming across one file, from one folder. */
export interface FileUse {
  agent: string
  visit: Visit
  source: VisitedSource
}

/** What the user's agents make of one project, or of the personal files, in every folder. */
export class Audit {
  /** In each folder that an agent is started in, then on reading in each from the top, and on setting off rules. */
  readonly visits: Visit[] = []
  /** Of the files that are this audit's business, by real path. */
  readonly uses = new Map<string, FileUse[]>()
  readonly guidance: IndexedFile[]
  private pluginTest?: (path: string) => boolean

  constructor(
    readonly top: Place,
    readonly index: ProjectIndex,
    readonly visitors: readonly Visitor[],
    readonly config: CheckConfig,
  ) {
    this.guidance = index.files.filter((file) => isGuidance(file) && file.kind !== 'memory')
  }

  /** The personal files are audited from a folder that is in no project. */
  get isPersonal(): boolean {
    return this.index.path !== this.top.cwd
  }

  *gather(): Task<void> {
    const { folders } = this.index
    const total = this.visitors.length * folders.length
    for (const visitor of this.visitors) {
      for (const folder of folders) {
        this.add(visitor.startedIn(folder))
        yield
      }
    }
    let done = 0
    for (const visitor of this.visitors) {
      for (const folder of folders) {
        const visit = visitor.readingIn(folder)
        // With no file, it is the start at the top, which has been added.
        if (visit.readFile) this.add(visit)
        yield { what: 'Checking folders', done: ++done, total }
      }
    }
    for (const visitor of this.visitors) {
      for (const file of this.filesSettingOffRules(visitor.agent.id)) {
        this.add(visitor.reading(file))
        yield
      }
    }
  }

  private add(visit: Visit): void {
    this.visits.push(visit)
    for (const source of visit.sources) {
      if (!this.concerns(source)) continue
      const all = this.uses.get(identityOf(source)) ?? []
      all.push({ agent: visit.agent.id, visit, source })
      this.uses.set(identityOf(source), all)
    }
  }

  /** Made-up paths that match the agent's scoped rules, because a rule's text shows only once such a file is read. */
  private filesSettingOffRules(agent: string): string[] {
    const { path, files, cwd } = this.top
    const examples = [...this.uses.values()].flatMap((all) => {
      const source = all.find((each) => each.agent === agent && each.source.patterns?.length)?.source
      const [pattern] = source && source.fate !== 'sent' && reaches(source) ? (source.patterns ?? []) : []
      if (!source || !pattern) return []
      return path.join(this.isPersonal ? cwd : folderGovernedBy(files, cwd, source.path), exampleMatching(pattern))
    })
    return [...new Set(examples)].slice(0, MAX_RULE_PROBES)
  }

  /** A personal file is audited once, and not again with each project. Memory is about one project. */
  concerns({ scope, role }: Source): boolean {
    return role !== 'settings' && (scope === 'personal' && role !== 'memory') === this.isPersonal
  }

  *allUses(): Iterable<FileUse> {
    for (const uses of this.uses.values()) yield* uses
  }

  /** The first time that each agent gets a file. */
  readersOf(real: string): FileUse[] {
    const first = new Map<string, FileUse>()
    for (const each of this.uses.get(real) ?? []) {
      if (reaches(each.source) && !first.has(each.agent)) first.set(each.agent, each)
    }
    return [...first.values()]
  }

  /** The files that some agent gets, each once. */
  arrivingFiles(): SourceFile[] {
    return [...this.uses].flatMap(([real, all]) =>
      all.some(({ source }) => reaches(source)) ? (this.open(real) ?? []) : [],
    )
  }

  /** The agents whose model gets any of this range of a file. */
  agentsSent({ realPath }: SourceFile, from: number, to: number): string[] {
    const sends = ({ visit, source }: FileUse): boolean =>
      isKnown(visit.agent, 'text')
        ? source.sentRanges.some(([start, end]) => start < to && end > from)
        : reaches(source)
    const agents = new Set<string>()
    for (const use of this.uses.get(realPath) ?? []) {
      if (!agents.has(use.agent) && sends(use)) agents.add(use.agent)
    }
    return [...agents]
  }

  /** Each agent, started where these files apply. One at a time, so that each view can be dropped before the next. */
  *viewsAt(paths: readonly string[], isWanted: (agent: Agent) => boolean = () => true): Iterable<AgentView> {
    const { files, cwd } = this.top
    const holders = new Set(paths.map((at) => (this.isPersonal ? cwd : folderGovernedBy(files, cwd, at))))
    const folders = this.index.folders.filter((folder) => holders.has(folder))
    for (const visitor of this.visitors.filter(({ agent }) => isWanted(agent)))
      for (const folder of folders) yield visitor.viewIn(folder)
  }

  isPluginFile(path: string): boolean {
    this.pluginTest ??= pluginFileTest(this.top.machine, this.isPersonal ? [] : [this.top.realCwd])
    return this.pluginTest(this.top.files.realPath(path) ?? path)
  }

  open(path: string): SourceFile | undefined {
    const file = this.top.files.open(path)
    return file instanceof Failure ? undefined : file
  }

  /** A path for use in a sentence. */
  show(path: string): string {
    return code(this.top.show(path))
  }
}
