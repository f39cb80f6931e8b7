import path from 'node:path'
import { InputError, isWithin, type Inspection, type Project, type Target, type Task } from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import { DependencyWatcher } from '../../platform/dependency-watcher'
import { inSlices } from '../../platform/in-slices'
import type { Watcher } from '../../platform/watching'
import type { EngineContext } from '../context'
import { IndexQueue, type Reason } from './index-queue'
import { TrackedProject } from './tracked-project'

export interface IndexListener {
  /** `isNews` says that it follows from a change, and is not part of a round of all projects. */
  inspected(key: string, inspection: Inspection, isNews: boolean): void
  /** Nothing is left to do. */
  settled(): void
}

/** Keeps an inspection of each project, and of the personal files, up to date. Keys are paths, and `PERSONAL`. */
export class Indexer {
  private readonly entries = new Map<string, TrackedProject>()
  private readonly watcher: DependencyWatcher
  private readonly queue: IndexQueue
  /** On the top of each project that waits for its first inspection, so that one which is being worked in goes first. */
  private readonly topWatcher: Watcher
  /** Why the last update of each of these failed. */
  private readonly failed = new Map<string, string>()

  constructor(
    private readonly context: EngineContext,
    private readonly listener: IndexListener,
  ) {
    this.watcher = new DependencyWatcher({ stale: (keys) => this.markChanged(keys) }, context.watching)
    this.topWatcher = context.watching.watcher({
      changed: (at) => {
        this.markChanged([path.dirname(at)])
        // An edit does not wait for the window's head start.
        this.start()
      },
    })
    this.queue = new IndexQueue({ work: (...job) => this.update(...job), settled: () => listener.settled() })
    this.entries.set(PERSONAL, new TrackedProject(context, this.watcher))
    this.queue.add([PERSONAL], 'stale')
  }

  get pending(): number {
    return this.queue.size
  }

  /** Whether the texts in its inspection may be older than a change that is known of. */
  isRefreshing(key: string): boolean {
    return this.queue.isRefreshing(key)
  }

  inspectionOf(key: string): Inspection | undefined {
    return this.entries.get(key)?.inspection
  }

  failureOf(key: string): string | undefined {
    return this.failed.get(key)
  }

  /** What to ask core about a project, or about the personal files. */
  targetOf(key: string): Target {
    const entry = this.entries.get(key)
    if (!entry) throw new InputError(`${key} is not one of your projects.`)
    return entry.target
  }

  inspections(): [key: string, inspection: Inspection][] {
    return [...this.entries].flatMap(([key, { inspection }]) => (inspection ? [[key, inspection]] : []))
  }

  /** Those that have no inspection: how many wait for their first, and which could not be indexed. */
  unindexed(): { waiting: number; failed: string[] } {
    const keys = [...this.entries].flatMap(([key, { inspection }]) => (inspection ? [] : key))
    const failed = keys.filter((key) => this.failed.has(key))
    return { waiting: keys.length - failed.length, failed }
  }

  start(): void {
    this.queue.start()
  }

  /** Ends all work and all watches. */
  stop(): void {
    for (const key of this.entries.keys()) this.queue.remove(key)
    this.entries.clear()
    this.watcher.clear()
    this.topWatcher.release(() => true)
  }

  setProjects(projects: readonly Project[]): void {
    const wanted = new Set([PERSONAL, ...projects.map((project) => project.path)])
    for (const key of this.entries.keys()) {
      if (wanted.has(key)) continue
      this.entries.delete(key)
      this.failed.delete(key)
      this.queue.remove(key)
      this.watcher.untrack(key)
    }
    this.topWatcher.release((key) => !wanted.has(key))
    const added = projects.filter(
      ({ path: key, exclude }) => this.entries.get(key)?.exclude?.join('\0') !== exclude.join('\0'),
    )
    for (const project of added) {
      const key = project.path
      this.queue.interrupt(key)
      this.entries.set(key, new TrackedProject(this.context, this.watcher, project, this.inspectionOf(key)))
      this.topWatcher.watch(key)
    }
    this.queue.add(
      added.map((project) => project.path),
      'stale',
    )
  }

  /** The agents or their variables have changed. */
  redoAll(): void {
    this.queue.add([...this.entries.keys()], 'stale')
  }

  /** Foreword has written these, perhaps in folders that are not watched. */
  noteWritten(paths: readonly string[]): void {
    const touched = [...this.entries].filter(([key]) => key === PERSONAL || paths.some((at) => isWithin(path, key, at)))
    for (const [, entry] of touched) entry.noteWritten(paths)
    this.markChanged(touched.map(([key]) => key))
  }

  /** For what no watch covers. */
  rescan(): void {
    this.queue.add([...this.failed.keys()], 'stale')
    this.queue.add([...this.entries.keys()], 'doubted')
  }

  private markChanged(keys: readonly string[]): void {
    const known = keys.filter((key) => this.entries.has(key))
    for (const key of known) if (this.entries.get(key)?.givesWay) this.queue.interrupt(key)
    this.queue.add(known, 'changed')
    void inSlices(this.reread(known.filter((key) => this.queue.isWaiting(key) || this.entries.get(key)?.isSlow)))
  }

  /** Tells which files have changed in projects that must wait for their previews. */
  private *reread(keys: readonly string[]): Task<void> {
    for (const key of keys) {
      const inspection = this.entries.get(key)?.reread()
      if (inspection) this.listener.inspected(key, inspection, true)
      yield
    }
  }

  private async update(key: string, reasons: ReadonlySet<Reason>, signal: AbortSignal): Promise<void> {
    this.topWatcher.unwatch(key)
    try {
      const entry = this.entries.get(key)
      const inspection = await entry?.update(reasons, signal)
      if (inspection && this.entries.get(key) === entry)
        this.listener.inspected(key, inspection, reasons.has('changed'))
      this.failed.delete(key)
      this.watcher.sweep()
    } catch (error) {
      if (!signal.aborted) this.noteFailure(key, error as Error)
      else if (reasons.has('doubted') && this.entries.has(key)) this.queue.add([key], 'doubted')
    }
  }

  /** A thread that dies takes with it all the jobs that share it, so each gets a second try. */
  private noteFailure(key: string, error: Error): void {
    const problem = `${key} could not be indexed: ${error.message}`
    if (this.failed.has(key)) this.context.tell(problem)
    else this.queue.add([key], 'stale')
    this.failed.set(key, problem)
  }
}
