import { Failure } from '../disk/disk'
import type { Pausable } from '../pausable'
import type { Look } from '../preview/look'
import type { Place } from '../preview/place'
import type { Source } from '../preview/types'
import { arrives, identityOf, type Coverage } from '../projects/coverage'
import { isGuidance } from '../projects/project-index'
import type { IndexedFile, ProjectIndex } from '../projects/types'
import type { SourceFile } from '../text/source-file'
import { code } from '../text/words'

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
  /** In each folder that an agent is started in, and then on reading in each from the top. */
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
    for (const look of looks) {
      this.looks.push(look)
      for (const source of look.sources().filter((each) => this.concerns(each))) {
        const all = this.sightings.get(identityOf(source)) ?? []
        all.push({ agent: look.agent.id, look, source })
        this.sightings.set(identityOf(source), all)
      }
    }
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
    const got = (this.sightings.get(real) ?? []).filter(({ source }) => reaches(source))
    return got.filter(({ agent }, index) => got.findIndex((other) => other.agent === agent) === index)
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
