import { Failure } from '../disk/disk'
import type { Pausable } from '../pausable'
import { Look } from '../preview/look'
import type { Place } from '../preview/place'
import type { Source } from '../preview/types'
import { arrives, identityOf, type Coverage } from '../projects/coverage'
import { folderGovernedBy, isGuidance } from '../projects/project-index'
import type { IndexedFile, ProjectIndex } from '../projects/types'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'

const MAX_RULE_PROBES = 40

/** One agent coming across one file, from one folder. */
export interface Sighting {
  agent: string
  look: Look
  source: Source
}

/** Whether the model gets a source's text, or is told where to fetch a rule when it needs it. */
export const reaches = (source: Source): boolean =>
  arrives(source) || (source.fate === 'listed' && source.role === 'rule')

/** What the user's agents make of one project, or of the personal files, in every folder. */
export class Audit {
  /** In each folder that an agent is started in, then on reading in each from the top, and on setting off rules. */
  readonly looks: Look[] = []
  /** Of the files that are this audit's business, by real path. */
  readonly sightings = new Map<string, Sighting[]>()
  readonly guidance: IndexedFile[]

  constructor(
    readonly top: Place,
    readonly index: ProjectIndex,
    readonly coverages: readonly Coverage[],
  ) {
    this.guidance = index.files.filter((file) => isGuidance(file) && file.kind !== 'memory')
  }

  /** The personal files are audited from a folder that is in no project. */
  get isPersonal(): boolean {
    return this.index.path !== this.top.cwd
  }

  *gather(): Pausable<void> {
    const looks = new Set<Look>()
    for (const way of ['startedIn', 'readingIn'] as const) {
      for (const coverage of this.coverages)
        for (const folder of this.index.folders) yield void looks.add(coverage[way](folder))
    }
    for (const look of looks) yield this.add(look)
    for (const { agent } of this.coverages) {
      for (const file of this.filesSettingOffRules(agent.id)) yield this.add(new Look(agent, this.top, file))
    }
  }

  private add(look: Look): void {
    this.looks.push(look)
    for (const source of look.sources().filter((each) => this.concerns(each))) {
      const all = this.sightings.get(identityOf(source)) ?? []
      all.push({ agent: look.agent.id, look, source })
      this.sightings.set(identityOf(source), all)
    }
  }

  /** Made-up paths that match the agent's scoped rules, because a rule's text shows only once such a file is read. */
  private filesSettingOffRules(agent: string): string[] {
    const { path, files, cwd } = this.top
    const examples = [...this.sightings.values()].flatMap((all) => {
      const source = all.find((each) => each.agent === agent && each.source.patterns?.length)?.source
      const [pattern] = source && source.fate !== 'sent' && reaches(source) ? (source.patterns ?? []) : []
      if (!source || !pattern) return []
      const name = pattern
        .slice(0, 500)
        .replace(/\{([^,{}]*)[^{}]*\}/g, '$1')
        .replaceAll('**/', '')
        .replace(/\*+|\?/g, 'x')
      return path.join(this.isPersonal ? cwd : folderGovernedBy(files, cwd, source.path), name)
    })
    return [...new Set(examples)].slice(0, MAX_RULE_PROBES)
  }

  /** A personal file is audited once, and not again with each project. Memory is about one project. */
  concerns({ scope, role }: Source): boolean {
    return role !== 'settings' && (scope === 'personal' && role !== 'memory') === this.isPersonal
  }

  allSightings(): Sighting[] {
    return [...this.sightings.values()].flat()
  }

  /** The first time that each agent gets a file. */
  readersOf(real: string): Sighting[] {
    const first = new Map<string, Sighting>()
    for (const each of this.sightings.get(real) ?? []) {
      if (reaches(each.source) && !first.has(each.agent)) first.set(each.agent, each)
    }
    return [...first.values()]
  }

  /** The files that some agent gets, each once. */
  arrivingFiles(): SourceFile[] {
    return [...this.sightings].flatMap(([real, all]) =>
      all.some(({ source }) => reaches(source)) ? (this.open(real) ?? []) : [],
    )
  }

  /** The agents whose model gets any of this range of a file. */
  agentsSent({ realPath }: SourceFile, from: number, to: number): string[] {
    const sends = ({ look, source }: Sighting): boolean =>
      look.agent.facts.evidence === 'docs'
        ? reaches(source)
        : Object.values(look.texts).some((text) =>
            text?.segments.some(
              (each) =>
                each.kind !== 'wrapper' &&
                each.text !== '' &&
                each.file.path === source.path &&
                each.from < to &&
                each.to > from &&
                !('cause' in each && each.cause === 'withheld'),
            ),
          )
    const agents = new Set<string>()
    for (const sighting of this.sightings.get(realPath) ?? []) {
      if (!agents.has(sighting.agent) && sends(sighting)) agents.add(sighting.agent)
    }
    return [...agents]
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
