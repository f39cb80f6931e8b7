import path from 'node:path'
import { z } from 'zod'
import { InputError, type Project } from '../../core'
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

  constructor(dataFolder: string, tell: (text: string) => void) {
    this.store = new JsonStore(path.join(dataFolder, 'projects.json'), 1, schema, tell)
  }

  get file(): string {
    return this.store.file
  }

  /** Throws if the list is from a newer version, since an empty one would be a wrong answer. */
  async list(): Promise<Project[]> {
    return (await this.store.read({ mustKnow: true })).projects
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
      for (const folder of folders) projectAt(projects, folder)
      return projects.filter((project) => !folders.includes(project.path))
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
    await this.store.update((stored) => ({ ...stored, projects: apply(stored.projects).map((each) => ({ ...each })) }))
  }
}

function projectAt(projects: readonly Project[], folder: string): Project {
  const project = projects.find((each) => each.path === folder)
  if (!project) throw new InputError(`${folder} is not one of your projects.`)
  return project
}
