import path from 'node:path'
import { z } from 'zod'
import { InputError, spelledPath, type Project } from '../../core'
import { freshFiles } from './entries'
import { JsonStore } from './json-store'

const schema = z.looseObject({
  projects: z
    .array(
      z.looseObject({
        path: z.string().min(1),
        pinned: z.boolean().default(false),
        readOnly: z.boolean().default(false),
        exclude: z.array(z.string()).default([]),
      }),
    )
    .default([]),
})

/** The projects that the user has added. Nothing here touches their folders. */
export class ProjectStore {
  private readonly store: JsonStore<z.infer<typeof schema>>
  /** By stored path. Each save reads the list, and should not wait for the disk of every project. */
  private readonly spellings = new Map<string, string>()

  constructor(dataFolder: string, tell: (text: string) => void) {
    this.store = new JsonStore(path.join(dataFolder, 'projects.json'), 1, schema, tell)
  }

  get file(): string {
    return this.store.file
  }

  /** Throws if the list is from a newer version, since an empty one would be a wrong answer. */
  async list(): Promise<Project[]> {
    return this.merged((await this.store.read({ mustKnow: true })).projects)
  }

  /** A folder may have been renamed to another letter case, or have come back into reach. */
  forgetSpellings(): void {
    this.spellings.clear()
  }

  /** Takes real paths, and returns those that are new. */
  async add(folders: readonly string[]): Promise<string[]> {
    let added: string[] = []
    await this.change((projects) => {
      const known = new Set(projects.map((project) => project.path))
      added = [...new Set(folders)].filter((folder) => !known.has(folder))
      return [...projects, ...added.map((folder) => ({ path: folder, pinned: false, readOnly: false, exclude: [] }))]
    })
    return added
  }

  remove(folders: readonly string[]): Promise<void> {
    return this.change((projects) => {
      const removed = new Set(folders.map((folder) => projectAt(projects, folder)))
      return projects.filter((project) => !removed.has(project))
    })
  }

  update(folder: string, changes: Partial<Project>): Promise<void> {
    return this.change((projects) => {
      const old = projectAt(projects, folder)
      if (projects.some((other) => other !== old && other.path === changes.path)) {
        throw new InputError(`${changes.path} is a project already.`)
      }
      return projects.map((project) => (project === old ? { ...old, ...changes } : project))
    })
  }

  private async change(apply: (projects: Project[]) => Project[]): Promise<void> {
    this.forgetSpellings()
    await this.store.update((stored) => ({
      ...stored,
      projects: apply(this.merged(stored.projects)).map((each) => ({ ...each })),
    }))
  }

  /** The first release could store one folder under two spellings. It keeps what was chosen for either. */
  private merged(stored: readonly Project[]): Project[] {
    const files = freshFiles()
    const projects = new Map<string, Project>()
    for (const project of stored) {
      const spelled = this.spellings.get(project.path) ?? spelledPath(files, project.path)
      this.spellings.set(project.path, spelled)
      const first = projects.get(spelled) ?? project
      projects.set(spelled, {
        ...project,
        ...first,
        path: spelled,
        pinned: first.pinned || project.pinned,
        readOnly: first.readOnly || project.readOnly,
        exclude: [...new Set([...first.exclude, ...project.exclude])],
      })
    }
    return [...projects.values()]
  }
}

function projectAt(projects: readonly Project[], folder: string): Project {
  const named = (at: string): Project | undefined => projects.find((each) => each.path === at)
  const project = named(folder) ?? named(spelledPath(freshFiles(), folder))
  if (!project) throw new InputError(`${folder} is not one of your projects.`)
  return project
}
