import { existsSync } from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { groupBy, isWithin, type Inspection, type Project } from '../../../core'
import { PERSONAL, type Dashboard, type FileChange, type FileHit, type ProjectSummary } from '../../../shared/projects'
import { JsonStore } from '../../platform/json-store'

const MAX_CHANGES_SHOWN = 200
/** The stamp of a link that leads nowhere. */
const DANGLING = 'dangling'

const optional = { number: z.number().optional(), text: z.string().optional() }
const summary = z.looseObject({
  state: z.enum(['ready', 'missing', 'empty', 'unreadable']),
  guidance: z.number(),
  skills: z.number(),
  cells: z.record(z.string(), z.looseObject({ reached: z.number(), tokens: optional.number, cutIn: optional.text })),
})
const stamps = z.record(z.string(), z.string())
const schema = z.looseObject({
  /** `now` and `seen` are each file's stamp: at the last inspection, and when the user last looked. `links` has real paths. */
  projects: z
    .record(z.string(), z.object({ summary, now: stamps, seen: stamps, links: stamps.optional(), choices: z.string() }))
    .default({}),
})

type Stamps = z.infer<typeof stamps>
type Known = { summary: ProjectSummary; now: Stamps; seen: Stamps; links?: Stamps; choices: string }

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

  note(key: string, { summary, files, state, choices }: Inspection, exclude: readonly string[] = []): void {
    const before = this.known.get(key)
    const isExcluded = (at: string): boolean => exclude.some((folder) => isWithin(path, path.join(key, folder), at))
    // The files of a folder that is out of reach have not been deleted.
    const now =
      state === 'ready' ? Object.fromEntries(files.map((file) => [file.path, file.stamp])) : (before?.now ?? {})
    // An edit is still news when the only agent that reads the file is unticked.
    for (const [at, stamp] of Object.entries(before?.now ?? {}))
      if (!now[at] && stamp !== before?.seen[at] && !isExcluded(at) && existsSync(at)) now[at] = stamp
    const next: Known = { summary, now, choices, seen: { ...(before?.seen ?? now) } }
    for (const { path: at, realPath = at, stamp } of files) if (this.own.get(realPath) === stamp) next.seen[at] = stamp
    // A file that has left the index but is still there, or that joins it because of a new choice, is no news either.
    for (const at in next.seen) if (!now[at] && (this.own.get(at) === 'absent' || existsSync(at))) delete next.seen[at]
    for (const [at, stamp] of before?.choices === choices ? [] : Object.entries(now))
      if (!before?.now[at]) next.seen[at] ??= stamp
    // A link that has gone, or whose file has, still counts as the file that it led to.
    const broken = Object.entries(before?.links ?? {}).filter(([at]) =>
      now[at] ? now[at] === DANGLING || state !== 'ready' : next.seen[at],
    )
    const links = [...broken, ...files.flatMap(({ path: at, realPath }) => (realPath ? [[at, realPath] as const] : []))]
    if (links.length > 0) next.links = Object.fromEntries(links)
    this.isDirty ||= JSON.stringify(next) !== JSON.stringify(before)
    this.known.set(key, next)
  }

  keepOnly(projects: readonly Project[]): void {
    const keys = new Set([PERSONAL, ...projects.map((project) => project.path)])
    for (const key of this.known.keys()) if (!keys.has(key)) this.isDirty = this.known.delete(key)
  }

  /** Where a listed file really is, and its stamp when the user last looked. It has none if it is new. */
  lastSeen({ project, path: at }: FileHit): { realPath: string; stamp?: string } | undefined {
    const { now = {}, seen = {}, links = {} } = this.known.get(project) ?? {}
    if (!Object.hasOwn(now, at) && !Object.hasOwn(seen, at)) return undefined
    return { realPath: links[at] ?? at, stamp: seen[at] }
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

  /** One for each real file, however many links or projects lead to it. It goes by its own name, if that is indexed. */
  private changes(): FileChange[] {
    const all: (FileChange & { real: string })[] = []
    for (const [project, { now, seen, links }] of this.known) {
      const add = (at: string, kind: FileChange['kind']): void =>
        void all.push({ project, path: at, kind, real: links?.[at] ?? at })
      for (const at in seen) if (now[at] !== seen[at]) add(at, now[at] && now[at] !== DANGLING ? 'edited' : 'deleted')
      for (const at in now) if (!seen[at]) add(at, 'added')
    }
    return [...groupBy(all, ({ kind, real }) => `${kind} ${real}`).values()].map((same) => {
      const { project, path: at, kind } = same.find((each) => each.path === each.real) ?? same[0]
      const links = [...new Set(same.map((each) => each.path))].filter((other) => other !== at)
      return { project, path: at, kind, ...(links.length > 0 && { links }) }
    })
  }
}
