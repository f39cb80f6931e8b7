import path from 'node:path'
import { selectAgents } from '../../core/agents/select'
import type { Disk } from '../../core/disk/disk'
import { Files } from '../../core/disk/files'
import { readConfig, type CheckConfig } from '../../core/findings/config'
import type { Pausable } from '../../core/pausable'
import type { CountTokens } from '../../core/preview/cost'
import { Place } from '../../core/preview/place'
import { crawl, type Crawl } from '../../core/projects/crawl'
import { indexPersonal, nowhere } from '../../core/projects/personal'
import { indexProject } from '../../core/projects/project-index'
import type { Project, ProjectIndex } from '../../core/projects/types'
import { PERSONAL } from '../../shared/projects'
import type { EngineContext } from '../engine/context'
import { inSlices } from '../engine/in-slices'
import type { LiveDisk } from '../engine/live-disk'
import { LongSearches } from '../engine/long-searches'
import { nodeDisk, quickListing } from '../engine/node-disk'
import type { Reason } from './index-queue'
import { inspect, listFoldersOf, withFilesOf, type Inspection } from './inspect'

// A larger project is crawled again only on focus, so that an edit in it still shows at once.
const LARGE_ENTRIES = 50_000
// Where previewing takes longer, changed files are reported ahead of what follows from them.
const SLOW_MILLISECONDS = 400

/** One project, or with none the personal files, and the work of bringing its inspection up to date. */
export class TrackedProject {
  /** The crawl less what the project's own config excludes. */
  kept?: Crawl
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
      const early = this.isSlow && reasons.has('changed') ? keep : undefined
      keep(await this.searches.run((disk) => this.inspect(disk, countTokens, early), signal))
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
    let seen = 0
    const entries: Disk['entries'] = (folder) => {
      const listing = quickListing.entries(folder)
      if ('length' in listing) seen += listing.length
      return listing
    }
    this.crawled = await inSlices(crawl({ entries }, path, project), signal)
    this.skipsCrawl = seen > LARGE_ENTRIES
  }

  private *inspect(disk: Disk, countTokens: CountTokens, early?: (now: Inspection) => void): Pausable<Inspection> {
    const { project, crawled, context } = this
    const machine = { ...context.host, disk }
    const top = project ? new Place(machine, project.path) : nowhere(machine)
    const config = project && this.configOf(top)
    this.kept = crawled && without(crawled, config?.exclude ?? [])
    const index: ProjectIndex =
      project && this.kept ? indexProject(top.files, project.path, this.kept) : indexPersonal(top)
    // What comes back in the place of a folder that has gone may be anything.
    if (index.state !== 'ready') this.skipsCrawl = false
    yield
    if (project) listFoldersOf(top.files, index)
    if (this.inspection && index.state === 'ready') early?.(withFilesOf(this.inspection, top.files, index.files))
    const inspection = yield* inspect(this.key, top, index, selectAgents(context.agents), countTokens)
    return { ...inspection, findings: inspection.findings.filter((finding) => !config?.ignores(finding)) }
  }

  private configOf({ files, cwd }: Place): CheckConfig | undefined {
    try {
      return readConfig(files, cwd)
    } catch (error) {
      return void this.context.tell((error as Error).message)
    }
  }
}

function without(found: Crawl, folders: readonly string[]): Crawl {
  return {
    ...found,
    candidates: found.candidates.filter((name) => !folders.some((folder) => name.startsWith(`${folder}/`))),
  }
}
