import path from 'node:path'
import { selectAgents } from '../../core/agents/select'
import { isWithin } from '../../core/disk/paths'
import { readConfig, type CheckConfig } from '../../core/findings/config'
import type { Subject } from '../../core/findings/subject'
import { InputError } from '../../core/input-error'
import { Place } from '../../core/preview/place'
import { crawl, type Crawl } from '../../core/projects/crawl'
import { indexPersonal, nowhere } from '../../core/projects/personal'
import { indexProject } from '../../core/projects/project-index'
import type { Project } from '../../core/projects/types'
import { PERSONAL } from '../../shared/projects'
import type { EngineContext } from '../engine/context'
import { inSlices } from '../engine/in-slices'
import { LiveDisk } from '../engine/live-disk'
import { quickListing } from '../engine/node-disk'
import { inspect, listFoldersOf, type Inspection } from './inspect'

// A project that takes longer to crawl is crawled again only on focus, so that an edit in it still shows at once.
const SLOW_CRAWL_MILLISECONDS = 250

interface Entry {
  /** Absent for the personal files. */
  project?: Project
  crawl?: Crawl
  /** The crawl less what the project's own config excludes. */
  kept?: Crawl
  isSlow?: boolean
  inspection?: Inspection
}

export interface IndexListener {
  inspected(key: string, inspection: Inspection): void
  /** Nothing is left to do. */
  settled(): void
}

/** Keeps an inspection of each project, and of the personal files, up to date. Keys are paths, and `PERSONAL`. */
export class Indexer {
  private readonly entries = new Map<string, Entry>([[PERSONAL, {}]])
  private readonly live: LiveDisk
  /** Known to have changed. */
  private stale = new Set<string>([PERSONAL])
  /** To be crawled again, and inspected only if that finds something new. */
  private readonly doubted = new Set<string>()
  private working?: Promise<void>
  private isStarted = false
  private lacksWatches = false

  constructor(
    private readonly context: EngineContext,
    private readonly listener: IndexListener,
  ) {
    this.live = new LiveDisk({
      stale: (keys) => this.markStale(keys),
      outOfWatches: () => {
        this.lacksWatches = true
        context.outOfWatches()
      },
    })
  }

  get pending(): number {
    return this.stale.size + this.doubted.size + Number(this.working !== undefined)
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
    this.isStarted = true
    this.wake()
  }

  /** Waits for one inspection, ahead of the queue. */
  async require(key: string): Promise<Inspection | undefined> {
    const entry = this.entries.get(key)
    if (entry && !entry.inspection) await this.update(key, entry, true)
    return entry?.inspection
  }

  setProjects(projects: readonly Project[]): void {
    const wanted = new Set([PERSONAL, ...projects.map((project) => project.path)])
    for (const key of this.entries.keys()) {
      if (wanted.has(key)) continue
      for (const holder of [this.entries, this.stale, this.doubted]) holder.delete(key)
      this.live.untrack(key)
    }
    for (const project of projects) {
      const entry = this.entries.get(project.path)
      if (entry && entry.project?.exclude.join('\0') === project.exclude.join('\0')) continue
      this.entries.set(project.path, { project, inspection: entry?.inspection })
      this.stale.add(project.path)
    }
    this.wake()
  }

  /** The agents or their variables have changed. */
  redoAll(): void {
    this.markStale([...this.entries.keys()])
  }

  /** Foreword has written these, perhaps in folders that are not watched. */
  noteWritten(paths: readonly string[]): void {
    this.live.forget(paths)
    const touched = [...this.entries].filter(([key]) => key === PERSONAL || paths.some((at) => isWithin(path, key, at)))
    for (const [, entry] of touched) entry.isSlow &&= paths.every((at) => entry.inspection?.readers.has(at))
    this.markStale(touched.map(([key]) => key))
  }

  /** For what no watch covers. */
  rescan(): void {
    if (this.lacksWatches) return this.live.refresh()
    for (const [key, { project }] of this.entries) if (project && !this.stale.has(key)) this.doubted.add(key)
    this.wake()
  }

  private markStale(keys: readonly string[]): void {
    // What has just changed goes first.
    this.stale = new Set([...keys.filter((key) => this.entries.has(key)), ...this.stale])
    this.wake()
  }

  private wake(): void {
    if (!this.isStarted || this.pending === 0) return
    this.working ??= this.work().finally(() => {
      this.working = undefined
      if (this.pending > 0) this.wake()
      else this.listener.settled()
    })
  }

  private async work(): Promise<void> {
    for (;;) {
      const [key] = this.stale.size > 0 ? this.stale : this.doubted
      if (key === undefined) return
      const isStale = this.stale.delete(key)
      const isDoubted = this.doubted.delete(key)
      const entry = this.entries.get(key) ?? {}
      if (isDoubted) entry.isSlow = false
      await this.update(key, entry, isStale).catch((error: Error) =>
        this.context.tell(`${key} could not be indexed: ${error.message}`),
      )
    }
  }

  private configOf({ files, cwd }: Place): CheckConfig | undefined {
    try {
      return readConfig(files, cwd)
    } catch (error) {
      return void this.context.tell((error as Error).message)
    }
  }

  private async update(key: string, entry: Entry, isStale: boolean): Promise<void> {
    const { project, crawl: before } = entry
    if (project && !entry.isSlow) {
      const start = performance.now()
      entry.crawl = await inSlices(crawl(quickListing, path, project))
      entry.isSlow = performance.now() - start > SLOW_CRAWL_MILLISECONDS
    }
    const isSame = entry.inspection?.state === 'ready' && JSON.stringify(before) === JSON.stringify(entry.crawl)
    if (!isStale && isSame) return

    const countTokens = await this.context.tokenCounter()
    if (this.entries.get(key) !== entry) return
    // No watch has told of what a rescan finds.
    if (project && before && !isSame) this.live.forget([project.path])
    const machine = { ...this.context.host, disk: this.live.begin(key) }
    const top = project ? new Place(machine, project.path) : nowhere(machine)
    const config = project && this.configOf(top)
    entry.kept = entry.crawl && without(entry.crawl, config?.exclude ?? [])
    const index = project && entry.kept ? indexProject(top.files, project.path, entry.kept) : indexPersonal(top)
    if (project) listFoldersOf(top.files, index)
    const inspection = await inSlices(inspect(key, top, index, selectAgents(this.context.agents), countTokens))
    entry.inspection = { ...inspection, findings: inspection.findings.filter((finding) => !config?.ignores(finding)) }
    if (this.entries.get(key) === entry) this.listener.inspected(key, entry.inspection)
  }
}

function without(found: Crawl, folders: readonly string[]): Crawl {
  return {
    ...found,
    candidates: found.candidates.filter((name) => !folders.some((folder) => name.startsWith(`${folder}/`))),
  }
}
