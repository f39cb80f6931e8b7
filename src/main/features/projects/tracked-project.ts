import { withFilesOf, type Crawl, type Inspection, type Project, type Target } from '../../../core'
import type { Caller } from '../../../shared/api'
import { PERSONAL } from '../../../shared/projects'
import { NO_CALLER } from '../../platform/caller'
import type { DependencyWatcher } from '../../platform/dependency-watcher'
import { freshFiles } from '../../platform/entries'
import type { EngineContext } from '../context'
import type { Reason } from './index-queue'

// A larger project is crawled again only on focus, so that an edit in it still shows at once.
const LARGE_ENTRIES = 50_000
// Where an inspection takes longer, changed files are reported ahead of what follows from them.
const SLOW_MILLISECONDS = 400

/**
 * An update that is `interrupted` by a new change is begun again as `catching-up`, which is never interrupted: in a
 * project that keeps changing, it would otherwise never end.
 */
type Phase = 'idle' | 'updating' | 'interrupted' | 'catching-up'

/** One project, or with none the personal files, and the work of bringing its inspection up to date. */
export class TrackedProject {
  private readonly key: string
  private phase: Phase = 'idle'
  /** How long the last inspection took. */
  private milliseconds = 0
  /** The last crawl, if it is too large to repeat for every change. */
  private keptCrawl?: Crawl

  constructor(
    private readonly context: EngineContext,
    private readonly watcher: DependencyWatcher,
    private readonly project?: Project,
    public inspection?: Inspection,
  ) {
    this.key = project?.path ?? PERSONAL
  }

  get target(): Target {
    const { project } = this
    return {
      project: project && { path: project.path, exclude: project.exclude, crawl: this.keptCrawl },
      agents: this.context.agents,
    }
  }

  get exclude(): readonly string[] | undefined {
    return this.project?.exclude
  }

  get isSlow(): boolean {
    return this.milliseconds > SLOW_MILLISECONDS
  }

  /** Whether a new change should cut short the update under way. */
  get givesWay(): boolean {
    return this.phase === 'updating' && this.isSlow
  }

  /** Foreword has written these. One that no agent read before may lie where the last crawl found nothing. */
  noteWritten(paths: readonly string[]): void {
    if (!paths.every((at) => this.inspection?.readers.has(at))) this.keptCrawl = undefined
  }

  /** Returns the new inspection, or nothing if the project was only doubted and has not changed. */
  async update(reasons: ReadonlySet<Reason>, signal: AbortSignal): Promise<Inspection | undefined> {
    this.phase = this.phase === 'interrupted' ? 'catching-up' : 'updating'
    try {
      const caller = { ...NO_CALLER, signal }
      const isOnlyDoubted = reasons.size === 1 && reasons.has('doubted')
      if (isOnlyDoubted && !(await this.hasChanged(caller))) return undefined
      if (reasons.has('doubted')) this.keptCrawl = undefined
      return await this.inspect(caller)
    } finally {
      this.phase = signal.aborted ? 'interrupted' : 'idle'
    }
  }

  /** Reads the known files again, which is far quicker than an update. Returns the inspection if any has changed. */
  reread(): Inspection | undefined {
    const { inspection: before } = this
    const files = freshFiles()
    // The files of a folder that is out of reach have not been deleted.
    if (before?.state !== 'ready' || files.sortedEntries(before.path).length === 0) return undefined
    const now = withFilesOf(before, files)
    if (before.files.every(({ stamp }, index) => stamp === now.files[index]?.stamp)) return undefined
    this.inspection = now
    return now
  }

  private async hasChanged(caller: Caller): Promise<boolean> {
    const { project } = this.target
    if (!this.inspection || (await this.watcher.hasMissedChange(this.key))) return true
    if (!project) return false
    const { result } = await this.context.run('crawlAgain', project, caller)
    const found = (crawl?: Crawl): string => JSON.stringify([crawl?.candidates, crawl?.unreadable, crawl?.isComplete])
    return found(result) !== found(this.inspection.crawl)
  }

  private async inspect(caller: Caller): Promise<Inspection> {
    const start = performance.now()
    const { result, dependencies } = await this.context.run('inspect', { ...this.target, key: this.key }, caller)
    caller.signal.throwIfAborted()
    this.milliseconds = performance.now() - start
    // What comes back in the place of a folder that has gone may be anything.
    const isLarge = result.state === 'ready' && (result.crawl?.size ?? 0) > LARGE_ENTRIES
    this.keptCrawl = isLarge ? result.crawl : undefined
    this.inspection = result
    await this.watcher.adopt(this.key, dependencies)
    return this.inspection
  }
}
