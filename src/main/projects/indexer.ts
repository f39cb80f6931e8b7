import path from 'node:path'
import { isWithin } from '../../core/disk/paths'
import type { Subject } from '../../core/findings/subject'
import { InputError } from '../../core/input-error'
import type { Pausable } from '../../core/pausable'
import type { Project } from '../../core/projects/types'
import { PERSONAL } from '../../shared/projects'
import type { EngineContext } from '../engine/context'
import { FolderWatcher } from '../engine/folder-watcher'
import { inSlices } from '../engine/in-slices'
import { LiveDisk } from '../engine/live-disk'
import { IndexQueue, type Reason } from './index-queue'
import type { Inspection } from './inspect'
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
  private readonly live: LiveDisk
  private readonly queue: IndexQueue
  /** On the top of each project that waits for its first inspection, so that one which is being worked in goes first. */
  private readonly lookout: FolderWatcher

  constructor(
    private readonly context: EngineContext,
    private readonly listener: IndexListener,
  ) {
    this.live = new LiveDisk({ stale: (keys) => this.markChanged(keys), outOfWatches: context.outOfWatches })
    this.lookout = new FolderWatcher({
      changed: (at) => this.markChanged([path.dirname(at)]),
      exhausted: context.outOfWatches,
    })
    this.queue = new IndexQueue({ work: (...job) => this.update(...job), settled: () => listener.settled() })
    this.entries.set(PERSONAL, new TrackedProject(context, this.live))
    this.queue.add([PERSONAL], 'stale')
  }

  get pending(): number {
    return this.queue.size
  }

  inspectionOf(key: string): Inspection | undefined {
    return this.entries.get(key)?.inspection
  }

  /** Undefined for the personal files. */
  crawlOf(key: string): Subject['project'] {
    const kept = this.entries.get(key)?.kept
    if (!kept && key !== PERSONAL)
      throw new InputError(`${key} is not one of your projects, or has not been indexed yet.`)
    return kept && { path: key, crawl: kept }
  }

  inspections(): [key: string, inspection: Inspection][] {
    return [...this.entries].flatMap(([key, { inspection }]) => (inspection ? [[key, inspection]] : []))
  }

  start(): void {
    this.queue.start()
  }

  /** Waits for one inspection, ahead of the queue. */
  async require(key: string): Promise<Inspection | undefined> {
    if (this.entries.has(key) && !this.inspectionOf(key)) await this.queue.runNow(key)
    return this.inspectionOf(key)
  }

  setProjects(projects: readonly Project[]): void {
    const wanted = new Set([PERSONAL, ...projects.map((project) => project.path)])
    for (const key of this.entries.keys()) {
      if (wanted.has(key)) continue
      this.entries.delete(key)
      this.queue.remove(key)
      this.live.untrack(key)
    }
    this.lookout.release((key) => !wanted.has(key))
    const added = projects.filter(
      ({ path: key, exclude }) => this.entries.get(key)?.project?.exclude.join('\0') !== exclude.join('\0'),
    )
    for (const project of added) {
      const key = project.path
      this.queue.interrupt(key)
      this.entries.set(key, new TrackedProject(this.context, this.live, project, this.inspectionOf(key)))
      this.lookout.watch(key)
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
    this.live.forget(paths)
    const touched = [...this.entries].filter(([key]) => key === PERSONAL || paths.some((at) => isWithin(path, key, at)))
    for (const [, entry] of touched) entry.skipsCrawl &&= paths.every((at) => entry.inspection?.readers.has(at))
    this.markChanged(touched.map(([key]) => key))
  }

  /** For what no watch covers. */
  rescan(): void {
    this.queue.add(this.live.forgetUnwatched(), 'stale')
    this.queue.add(
      [...this.entries.keys()].filter((key) => key !== PERSONAL),
      'doubted',
    )
  }

  private markChanged(keys: readonly string[]): void {
    const known = keys.filter((key) => this.entries.has(key))
    for (const key of known) if (this.entries.get(key)?.givesWay) this.queue.interrupt(key)
    this.queue.add(known, 'changed')
    void inSlices(this.reread(known.filter((key) => this.queue.isWaiting(key))))
  }

  /** Tells which files have changed in projects that must wait for their previews. */
  private *reread(keys: readonly string[]): Pausable<void> {
    for (const key of keys) {
      const inspection = this.entries.get(key)?.reread()
      if (inspection) this.listener.inspected(key, inspection, true)
      yield
    }
  }

  private async update(key: string, reasons: ReadonlySet<Reason>, signal: AbortSignal): Promise<void> {
    this.lookout.unwatch(key)
    const report = (inspection: Inspection): void => this.listener.inspected(key, inspection, reasons.has('changed'))
    try {
      await this.entries.get(key)?.update(reasons, signal, report)
    } catch (error) {
      if (!signal.aborted) this.context.tell(`${key} could not be indexed: ${(error as Error).message}`)
      else if (reasons.has('doubted') && this.entries.has(key)) this.queue.add([key], 'doubted')
    }
  }
}
