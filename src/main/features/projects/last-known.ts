import { existsSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import type { Inspection, Project } from '../../../core'
import { PERSONAL, type Dashboard, type FileChange, type ProjectSummary } from '../../../shared/projects'
import { JsonStore } from '../../platform/json-store'

const MAX_CHANGES_SHOWN = 200

const optional = { number: z.number().optional(), text: z.string().optional() }
const summary = z.looseObject({
  state: z.enum(['ready', 'missing', 'empty', 'unreadable']),
  guidance: z.number(),
  skills: z.number(),
  cells: z.record(z.string(), z.looseObject({ reached: z.number(), tokens: optional.number, cutIn: optional.text })),
})
const stamps = z.record(z.string(), z.string())
const schema = z.looseObject({
  /** `now` and `seen` are each file's stamp: at the last inspection, and when the user last looked. */
  projects: z.record(z.string(), z.object({ summary, now: stamps, seen: stamps, choices: z.string() })).default({}),
})

type Stamps = z.infer<typeof stamps>
type Known = { summary: ProjectSummary; now: Stamps; seen: Stamps; choices: string }

/** What was last known of each project, so that a restart shows a dashboard at once and can say what has changed. */
export class LastKnown {
  private readonly store: JsonStore<z.infer<typeof schema>>
  private known = new Map<string, Known>()
  /** The stamps that Foreword itself has left at paths, which are no news to the user. */
  readonly own = new Map<string, string>()
  private isDirty = false
  private saving: Promise<unknown> = Promise.resolve()

  constructor(
    dataFolder: string,
    private readonly tell: (text: string) => void,
  ) {
    this.store = new JsonStore(path.join(dataFolder, 'index.json'), 1, schema, tell)
  }

  async load(): Promise<void> {
    await this.store.read().then(
      ({ projects }) => (this.known = new Map(Object.entries(projects))),
      (error: Error) => this.tell(error.message),
    )
  }

  get size(): number {
    return this.known.size
  }

  dashboardOf(projects: readonly Project[]): Omit<Dashboard, 'pending' | 'findingGroups'> {
    const changes = this.changes()
    return {
      projects: projects.map((project) => ({ ...project, summary: this.known.get(project.path)?.summary })),
      personal: this.known.get(PERSONAL)?.summary,
      changes: changes.slice(0, MAX_CHANGES_SHOWN),
      changeCount: changes.length,
    }
  }

  note(key: string, { summary, files, state, choices }: Inspection): void {
    const before = this.known.get(key)
    // The files of a folder that is out of reach have not been deleted.
    const now =
      state === 'ready' ? Object.fromEntries(files.map((file) => [file.path, file.stamp])) : (before?.now ?? {})
    const next = { summary, now, choices, seen: { ...(before?.seen ?? now) } }
    for (const { path: at, realPath = at, stamp } of files) if (this.own.get(realPath) === stamp) next.seen[at] = stamp
    // A file that has left the index but is still there, or that joins it because of a new choice, is no news either.
    for (const at in next.seen) if (!now[at] && (this.own.get(at) === 'absent' || existsSync(at))) delete next.seen[at]
    for (const [at, stamp] of before?.choices === choices ? [] : Object.entries(now)) next.seen[at] ??= stamp
    this.isDirty ||= JSON.stringify(next) !== JSON.stringify(before)
    this.known.set(key, next)
  }

  keepOnly(projects: readonly Project[]): void {
    const keys = new Set([PERSONAL, ...projects.map((project) => project.path)])
    for (const key of this.known.keys()) if (!keys.has(key)) this.isDirty = this.known.delete(key)
  }

  markSeen(): void {
    for (const known of this.known.values()) known.seen = known.now
    this.isDirty = true
  }

  /** Ends when all is on the disk, also what an earlier call is still writing. */
  async save(): Promise<void> {
    if (this.isDirty) {
      this.isDirty = false
      const projects = Object.fromEntries(this.known) as z.infer<typeof schema>['projects']
      this.saving = this.store.update(() => ({ projects })).catch((error: Error) => this.tell(error.message))
    }
    await this.saving
  }

  private changes(): FileChange[] {
    const changes: FileChange[] = []
    for (const [project, { now, seen }] of this.known) {
      for (const at in seen)
        if (now[at] !== seen[at]) changes.push({ project, path: at, kind: now[at] ? 'edited' : 'deleted' })
      for (const at in now) if (!seen[at]) changes.push({ project, path: at, kind: 'added' })
    }
    return changes
  }
}
