import path from 'node:path'
import {
  crawl,
  Files,
  inspect,
  withFilesOf,
  type CountTokens,
  type Crawl,
  type Disk,
  type Inspection,
  type Project,
  type Task,
} from '../../../core'
import { PERSONAL } from '../../../shared/projects'
import { inSlices } from '../../platform/in-slices'
import type { LiveDisk } from '../../platform/live-disk'
import { nodeDisk } from '../../platform/node-disk'
import type { EngineContext } from '../context'
import type { Reason } from './index-queue'
import { LongSearches } from './long-searches'

// A larger project is crawled again only on focus, so that an edit in it still shows at once.
const LARGE_ENTRIES = 50_000
// Where previewing takes longer, changed files are reported ahead of what follows from them.
const SLOW_MILLISECONDS = 400

/** One project, or with none the personal files, and the work of bringing its inspection up to date. */
export class TrackedProject {
  /** Whether the next update may do without a crawl. */
  skipsCrawl = false
  private readonly key: string
  private readonly searches: LongSearches
  private crawled?: Crawl
  private isSlow = false
  private isUnfinished = false
  private wasInterrupted = false

  constructor(
    private readonly context: EngineContext,
    private readonly live: LiveDisk,
    readonly project?: Project,
    public inspection?: Inspection,
  ) {
    this.key = project?.path ?? PERSONAL
    this.searches = new LongSearches(live, this.key)
  }

  /** Whether a new change should cut short the update under way. Never twice running, or it might never end. */
  get givesWay(): boolean {
    return this.isSlow && !this.wasInterrupted
  }

  /** Calls `report` with each new inspection. */
  async update(reasons: ReadonlySet<Reason>, signal: AbortSignal, report: (now: Inspection) => void): Promise<void> {
    const { project, crawled: before } = this
    this.wasInterrupted = this.isUnfinished
    this.isUnfinished = true
    if (reasons.has('doubted')) this.skipsCrawl = false
    if (project && !this.skipsCrawl) await this.crawl(project, signal)
    const isSame = this.inspection?.state === 'ready' && JSON.stringify(before) === JSON.stringify(this.crawled)
    if (!isSame || reasons.has('changed') || reasons.has('stale')) {
      // No watch has told of what a rescan finds.
      if (project && before && !isSame) this.live.forget([project.path])
      const countTokens = await this.context.tokenCounter()
      signal.throwIfAborted()
      const start = performance.now()
      const keep = (inspection: Inspection): void => report((this.inspection = inspection))
      keep(await this.searches.run((disk) => this.inspect(disk, countTokens), signal))
      this.isSlow = performance.now() - start > SLOW_MILLISECONDS
    }
    this.isUnfinished = false
  }

  /** Reads the known files again, which is far quicker than an update. Returns the inspection if any has changed. */
  reread(): Inspection | undefined {
    const { inspection: before } = this
    const files = new Files(nodeDisk, path)
    // The files of a folder that is out of reach have not been deleted.
    if (before?.state !== 'ready' || files.sortedEntries(before.path).length === 0) return undefined
    const now = withFilesOf(before, files)
    const isSame = before.files.every(({ stamp }, index) => stamp === now.files[index]?.stamp)
    return isSame ? undefined : (this.inspection = now)
  }

  private async crawl(project: Project, signal: AbortSignal): Promise<void> {
    this.crawled = await inSlices(crawl(nodeDisk, path, project), signal)
    this.skipsCrawl = this.crawled.size > LARGE_ENTRIES
  }

  private *inspect(disk: Disk, countTokens: CountTokens): Task<Inspection> {
    const { project, crawled, context, key } = this
    const target = { key, project: project && { ...project, crawl: crawled }, agents: context.agents }
    const inspection = yield* inspect({ ...context.host, disk }, target, countTokens)
    if (inspection.configError) context.tell(inspection.configError)
    if (inspection.state !== 'ready') this.skipsCrawl = false
    return inspection
  }
}
