import path from 'node:path'
import {
  Files,
  isLibraryFile,
  isWithin,
  requireEditable,
  stampOf,
  type Comparison,
  type Inspection,
  type KnownProject,
  type Machine,
  type Project,
  type Write,
} from '../../../core'
import { PERSONAL, type Dashboard, type ProjectRow } from '../../../shared/projects'
import { makePrivateFolder } from '../../platform/data-folder'
import { FolderWatcher } from '../../platform/folder-watcher'
import { ProjectStore } from '../../platform/project-store'
import type { EngineContext } from '../context'
import { FindingList } from './finding-list'
import { Indexer, type IndexListener } from './indexer'
import { LastKnown } from './last-known'
import { watchedTrees } from './watched-trees'

// While work goes on, the window is told of it this often. It then fetches every row, so a long round tells it less often.
const ANNOUNCE_MILLISECONDS = { news: 200, round: 700, perProject: 3 }
// With a dashboard to show, the window gets the machine to itself first.
const HEAD_START_MILLISECONDS = 1000
const MAX_PREVIEWED = 50

/** The user's projects and personal files, indexed and kept up to date. */
export class Workspace {
  readonly registry: ProjectStore
  readonly indexer: Indexer
  readonly findings: FindingList
  readonly lastKnown: LastKnown
  readonly ready: Promise<void>
  projects: Project[] = []
  /** By each file outside a previewed folder's project that an agent gets there, those folders. */
  private readonly importers = new Map<string, Set<string>>()
  /** The projects of the folders that were previewed, oldest first. */
  private previewed: string[] = []
  private listWatcher?: FolderWatcher
  private announcing?: NodeJS.Timeout
  private announcesAt = Infinity

  constructor(
    private readonly context: EngineContext,
    onInspected: IndexListener['inspected'],
  ) {
    const { dataFolder, tell } = context
    this.registry = new ProjectStore(dataFolder, tell)
    this.lastKnown = new LastKnown(dataFolder, tell)
    this.indexer = new Indexer(context, {
      inspected: (key, inspection, isNews) => {
        this.note(key, inspection)
        onInspected(key, inspection, isNews)
        const { news, round, perProject } = ANNOUNCE_MILLISECONDS
        this.announceWithin(isNews ? news : Math.max(round, perProject * this.lastKnown.size))
      },
      settled: () => {
        this.announce()
        void this.lastKnown.save()
      },
    })
    this.findings = new FindingList(context, this.indexer)
    this.ready = this.start()
  }

  async dashboard(): Promise<Dashboard> {
    await this.ready
    const known = this.lastKnown.dashboardOf(this.projects)
    return {
      ...known,
      projects: known.projects.map((row) => this.withFailure(row)),
      pending: this.indexer.pending,
      findingGroups: this.findings.countGroups(),
    }
  }

  async markSeen(): Promise<void> {
    this.lastKnown.markSeen()
    this.announce()
    await this.lastKnown.save()
  }

  /** The projects as core wants them, with what their inspections add. */
  known(): (KnownProject & { inspection?: Inspection })[] {
    return this.projects.map(({ path: top, exclude }) => {
      const inspection = this.indexer.inspectionOf(top)
      const reads = inspection && [...inspection.readers.keys()].filter((at) => !isWithin(path, top, at))
      return { path: top, exclude, crawl: inspection?.crawl, reads, inspection }
    })
  }

  /** What a preview leads to can be opened from then on, in any window, though its folder be in no project. */
  notePreviewed({ cwd, project, previews }: Comparison): void {
    if (!this.previewed.includes(project)) {
      this.previewed = [...this.previewed, project].slice(-MAX_PREVIEWED)
      this.watchTrees()
    }
    for (const source of previews.flatMap(({ sources }) => sources)) {
      for (const at of [source.path, source.realPath ?? source.path])
        if (!isWithin(path, project, at)) this.importers.set(at, (this.importers.get(at) ?? new Set<string>()).add(cwd))
    }
  }

  /** Throws unless Foreword may open the file. If only a project makes it so, returns that project. */
  requireEditable(machine: Machine, file: string, { forFix = false } = {}): string | undefined {
    const files = new Files(machine.disk, path)
    if (isLibraryFile(files, this.context.library, file)) return undefined
    const real = files.realPath(file) ?? file
    const mayRead = ({ path: top }: Project): boolean => this.indexer.inspectionOf(top)?.readers.has(real) ?? true
    const from = [...(this.importers.get(file) ?? []), ...this.projects.filter(mayRead).map((project) => project.path)]
    return requireEditable(machine, file, { forFix, from })
  }

  noteOwn(writes: readonly Write[]): void {
    for (const { path: at, after } of writes) this.lastKnown.own.set(at, stampOf(after))
    this.indexer.noteWritten(writes.map((write) => write.path))
  }

  /** Findings of these projects have been dismissed, or brought back. */
  async recount(keys: readonly string[]): Promise<void> {
    for (const [key, inspection] of this.indexer.inspections()) if (keys.includes(key)) this.note(key, inspection)
    this.announce()
    await this.lastKnown.save()
  }

  /** Reads the registry again. */
  async reload(): Promise<void> {
    const known = new Set(this.projects.map((project) => project.path))
    try {
      this.projects = await this.registry.list()
    } catch (error) {
      return this.context.tell((error as Error).message)
    }
    // A new path may be a project's new spelling, which its dismissals have to follow.
    if (known.size > 0 && this.projects.some((project) => !known.has(project.path))) await this.findings.load()
    this.lastKnown.keepOnly(this.projects)
    this.watchTrees()
    this.indexer.setProjects(this.projects)
    this.announce()
  }

  /** Looks for what no watch has told of, in the registry too. */
  async refresh(): Promise<void> {
    this.listWatcher?.retry()
    this.indexer.rescan()
    await this.ready
    this.registry.forgetSpellings()
    await this.reload()
  }

  /** Call when the projects or the agents' personal folders may have changed. */
  watchTrees(): void {
    const { context } = this
    const others = context.library === undefined ? this.previewed : [...this.previewed, context.library]
    context.watching.setTrees(() => watchedTrees(context.freshMachine(), this.projects, others))
  }

  async stop(): Promise<void> {
    await this.ready
    this.listWatcher?.release(() => true)
    this.indexer.stop()
    clearTimeout(this.announcing)
    await this.lastKnown.save()
  }

  private async start(): Promise<void> {
    // The command line may add a project at any time.
    makePrivateFolder(this.context.dataFolder)
    const changed = (at: string): void => void (at === this.registry.file && this.ready.then(() => this.reload()))
    this.listWatcher = new FolderWatcher({ changed }, this.context.watchSystem, this.context.unwatched)
    this.listWatcher.watch(path.dirname(this.registry.file))
    await Promise.all([this.lastKnown.load(), this.findings.load()])
    await this.reload()
    setTimeout(() => this.indexer.start(), this.lastKnown.size === 0 ? 0 : HEAD_START_MILLISECONDS)
  }

  /** A project that could not be indexed would otherwise pass for up to date, or for still being indexed. */
  private withFailure(row: ProjectRow): ProjectRow {
    const problem = this.indexer.failureOf(row.path)
    if (!problem) return row
    const summary = row.summary ?? { state: 'unreadable', guidance: 0, skills: 0, cells: {} }
    return { ...row, summary: { ...summary, problem } }
  }

  private note(key: string, inspection: Inspection): void {
    const summary = { ...inspection.summary, findings: this.findings.tally(key, inspection.findings) }
    const { exclude } = this.projects.find((project) => project.path === key) ?? {}
    this.lastKnown.note(key, { ...inspection, summary }, exclude)
  }

  private announceWithin(milliseconds: number): void {
    if (Date.now() + milliseconds >= this.announcesAt) return
    clearTimeout(this.announcing)
    this.announcesAt = Date.now() + milliseconds
    this.announcing = setTimeout(() => this.announce(), milliseconds)
  }

  private announce(): void {
    clearTimeout(this.announcing)
    this.announcesAt = Infinity
    // What the projects read decides whether a personal file is misplaced.
    const personal = this.indexer.inspectionOf(PERSONAL)
    if (personal?.findings.some(({ id }) => id === 'misplaced')) this.note(PERSONAL, personal)
    this.context.emit({ name: 'projects.changed', payload: null })
  }
}
